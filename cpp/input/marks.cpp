#include "input/marks.hpp"

#include <fmt/format.h>

#include <cctype>

#include <numeric>
#include "base/text_lines.hpp"

namespace proflens::marks {
namespace {

Bytes start_of(Bytes content) {
  constexpr uint64_t kSampled = 1 << 16;
  return slice(content, clipped({0, kSampled}, content.size()));
}

/// Empty unless the file is text.
text::Line first_line(Bytes content) {
  return text::looks_like_text(content) ? text::Lines(start_of(content)).peek() : text::Line();
}

Mark mark_if(bool is_found, ByteRange range) { return is_found ? Mark(range) : std::nullopt; }

}  // namespace

Mark at(uint64_t offset, std::string_view magic, Bytes content) {
  const ByteRange range{offset, magic.size()};
  return mark_if(as_text(slice(content, clipped(range, content.size()))) == magic, range);
}

Mark text_profile(Bytes content) {
  // Zeros may have taken the place of its end.
  if (!text::looks_like_text(content))
    content = content.first(std::min(as_text(start_of(content)).find('\0'), content.size()));
  const text::Line first = first_line(content);
  return mark_if(first.text.starts_with(':') ||
                     (text::looks_like_text(content) && text::has_number_under_name(content)),
                 first.range);
}

Mark tar(Bytes content) {
  if (text::looks_like_text(content)) return std::nullopt;
  if (const Mark magic = at(257, "ustar", content)) return magic;
  // The oldest format and a volume's label have only their checksum, whose field counts as spaces.
  constexpr ByteRange kChecksum{148, 8};
  if (content.size() < 512) return std::nullopt;
  const auto sum = [](Bytes bytes) { return std::accumulate(bytes.begin(), bytes.end(), 0U); };
  const Bytes field = slice(content, kChecksum);
  const std::string expected =
      fmt::format("{:06o}", sum(content.first(512)) - sum(field) + 8 * ' ');
  return mark_if(as_text(field).contains(expected), kChecksum);
}

Mark universal_mach_o(Bytes content) {
  // A Java class has the same magic number, and its version where this has a small count.
  constexpr uint8_t kOldestJava = 45;
  return mark_if(at(0, {"\xca\xfe\xba\xbe\0\0\0", 7}, content) && content.size() > 7 &&
                     content[7] < kOldestJava,
                 {0, 4});
}

Mark big_coff(Bytes content) {
  // An import library's members begin in the same way, but lack this class id.
  return mark_if(
      at(0, {"\0\0\xff\xff", 4}, content) && at(12, "\xc7\xa1\xba\xd1\xee\xba\xa9\x4b", content),
      {0, 4});
}

Mark bzip2(Bytes content) { return at(4, "1AY&SY", content); }

Mark heap_profile(Bytes content) {
  // Only this letter tells it from a raw instrumentation profile.
  return at(0, "\x81rforpm", content);
}

Mark binary_sample_profile(Bytes content) {
  // The first byte and a bit of the second name the encoding. The file may end inside the rest.
  constexpr std::string_view kRest = "\xd0\xb1\xf4\xc9\x94\xa8\x53";
  if (content.size() < 2 || content[0] < 0x80 || (content[1] | 1) != 0xe5) return std::nullopt;
  const std::string_view rest = as_text(content).substr(2, kRest.size());
  return mark_if(kRest.starts_with(rest), {0, 2 + rest.size()});
}

Mark gcc_sample_profile(Bytes content) {
  // GCC's AutoFDO files borrow gcov's magic number, and differ in their first tag.
  const bool has_tag = at(12, {"\0\0\0\xaa", 4}, content) || at(12, {"\0\0\0\xa8", 4}, content);
  return mark_if(at(0, "adcg", content) && has_tag, {0, 16});
}

Mark pprof(Bytes content) {
  // Its first field is a sample type, and it spells out its units.
  const std::string_view text = as_text(content);
  return mark_if(text.starts_with('\n') && !text::looks_like_text(content) &&
                     (text.contains("\x0bnanoseconds") || text.contains("\5count")),
                 {0, 1});
}

Mark text_sample_profile(Bytes content) {
  // A function begins with "name:total:head".
  const text::Line first = first_line(content);
  std::string_view name = first.text;
  for (int numbers = 0; numbers < 2; ++numbers) {
    const size_t colon = name.rfind(':');
    if (colon == name.npos || colon == 0 || !text::is_number(name.substr(colon + 1))) return {};
    name = name.substr(0, colon);
  }
  return mark_if(!name.contains(' ') || name.starts_with('[') || has_sample_line(content),
                 first.range);
}

bool has_sample_line(Bytes content) {
  for (text::Lines lines(start_of(content)); !lines.at_end();) {
    const text::Line line = lines.take();
    if (line.indent.empty()) continue;
    const size_t end = line.text.find_first_not_of("0123456789.");
    return end > 0 && end != line.text.npos && line.text.substr(end).starts_with(": ");
  }
  return false;
}

Mark utf16_sample_profile(Bytes content) {
  if (!at(0, "\xff\xfe", content) && !at(0, "\xfe\xff", content)) return std::nullopt;
  std::string narrow(as_text(start_of(content)).substr(2));
  std::erase(narrow, '\0');
  return mark_if(text_sample_profile(as_bytes(narrow)) && has_sample_line(as_bytes(narrow)),
                 {0, 2});
}

Mark heap_yaml(Bytes content) {
  // `show --memory` prints a summary in comments before it.
  const std::string_view start = as_text(start_of(content));
  return mark_if(start.starts_with("---") && start.contains("\nHeapProfileRecords:"), {0, 3});
}

Mark html(Bytes content) {
  const text::Line first = first_line(content);
  if (!first.text.starts_with('<')) return std::nullopt;
  const std::string start = start_in_lower_case(content);
  return mark_if(
      start.contains("<html") || start.contains("<!doctype html") || start.contains("<title>"),
      first.range);
}

Mark xml(Bytes content) {
  const text::Line first = first_line(content);
  return mark_if(first.text.starts_with("<?xml"), first.range);
}

std::string start_in_lower_case(Bytes content) {
  std::string start(as_text(start_of(content)));
  for (char& c : start) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return start;
}

}  // namespace proflens::marks
