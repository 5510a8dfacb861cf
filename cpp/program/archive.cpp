#include "base/text_lines.hpp"
#include "program/formats.hpp"

// GNU, BSD and COFF archives differ in how they keep long names, and in their tables of symbols.
namespace proflens::program {
namespace {

constexpr uint64_t kMagicSize = 8;
constexpr uint64_t kMemberHeaderSize = 60;
constexpr uint64_t kLongestMemberName = 4096;

struct MemberHeader {
  std::string_view name;
  uint64_t size;
};

Result<MemberHeader> read_member_header(Extent file, uint64_t offset) {
  const std::string_view fields =
      as_text(TRY(file.bytes({offset, kMemberHeaderSize}, "member's header")));
  const auto size = text::parse_number(text::trimmed(fields.substr(48, 10)));
  if (!size || !fields.ends_with("`\n")) return malformed("the header of a member is damaged");
  return MemberHeader{text::trimmed(fields.substr(0, 16)), *size};
}

/// Of symbols or of long names, as "/", "//", "/SYM64/" and "/<ECSYMBOLS>/" are.
bool is_table(std::string_view name) {
  return name.starts_with('/') && (name.size() == 1 || name[1] < '0' || name[1] > '9');
}

std::string without_end_mark(std::string_view name) {
  return std::string(name.substr(0, name.size() - (name.ends_with('/') ? 1 : 0)));
}

Result<std::string> long_name(Bytes names, std::string_view digits) {
  if (digits.contains(':')) return malformed("it is a thin archive of another archive's members");
  const auto offset = text::parse_number(digits);
  if (!offset || *offset >= names.size())
    return malformed("the name of a member is not in its table of names");
  const std::string_view rest =
      as_text(slice(names, clipped({*offset, kLongestMemberName}, names.size())));
  return without_end_mark(rest.substr(0, rest.find_first_of(std::string_view("\n\0", 2))));
}

/// BSD puts a long name at the front of the content.
Result<std::string> take_name(Extent file, std::string_view digits, ByteRange& content) {
  const auto length = text::parse_number(digits);
  if (!length || *length > content.length) return malformed("the name of a member passes its end");
  const Bytes name = TRY(file.bytes({content.offset, *length}, "member"));
  content = {content.offset + *length, content.length - *length};
  return name_at(name);
}

}  // namespace

Result<std::vector<Member>> archive_members(Extent file, bool is_thin) {
  std::vector<Member> members;
  Bytes long_names;
  for (uint64_t offset = kMagicSize; offset < file.size();) {
    const auto [field, size] = TRY(read_member_header(file, offset));
    const bool is_stored = !is_thin || is_table(field);
    ByteRange content{offset + kMemberHeaderSize, is_stored ? size : 0};
    TRY(file.in_file(content, "member"));
    offset = content.end() + content.end() % 2;
    if (field == "//") long_names = TRY(file.bytes(content, "table of names"));
    if (is_table(field)) continue;

    Member member{field.starts_with('/') ? TRY(long_name(long_names, field.substr(1)))
                  : field.starts_with("#1/") && field.size() > 3
                      ? TRY(take_name(file, field.substr(3), content))
                      : without_end_mark(field)};
    if (member.name.starts_with("__.SYMDEF")) continue;
    if (is_stored) member.content = TRY(file.part(content, "member"));
    TRY(check_member_count(members.size() + 1));
    members.push_back(std::move(member));
  }
  return members;
}

}  // namespace proflens::program
