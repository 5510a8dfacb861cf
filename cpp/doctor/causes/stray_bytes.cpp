#include <algorithm>
#include <utility>

#include "doctor/causes/causes.hpp"
#include "doctor/landmark.hpp"
#include "doctor/name_recovery.hpp"
#include "formats/text/lines.hpp"
#include "formats/text/syntax.hpp"

namespace proflens::causes {
namespace {

bool is_log_text(Bytes bytes) {
  constexpr uint8_t kEscape = 0x1b;
  const auto is_space = [](uint8_t byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); };
  return std::ranges::any_of(bytes, is_space) && std::ranges::all_of(bytes, [&](uint8_t byte) {
           return (byte >= ' ' && byte != 0xff) || is_space(byte) || byte == kEscape;
         });
}

/// Where the whole profiles at the start end, if other bytes follow them.
std::optional<uint64_t> end_of_whole_profiles(const Reading& reading) {
  if (reading.stopped_by(Reason::TrailingBytes)) return reading.fault->range->offset;
  if (reading.stopped_by(Reason::NextHeaderMagic) || reading.stopped_by(Reason::NextHeaderNoRoom)) {
    return reading.info.parts.back().range.end();
  }
  return std::nullopt;
}

/// The content without whatever stands between its profiles.
std::string profiles_in(Bytes content) {
  std::string kept;
  for (uint64_t start = find_magic(content, 0); start < content.size();) {
    const Bytes rest = slice_from(content, start);
    const uint64_t length = end_of_whole_profiles(read_strictly(rest)).value_or(rest.size());
    kept += as_text(slice(rest, {0, length}));
    start = find_magic(content, start + length);
  }
  return kept;
}

Diagnostic describe(Reason reason, Section section, ByteRange range, Bytes content) {
  const Bytes stray = slice(content, range);
  Diagnostic diagnostic = Diagnostic(reason).at(section, range);
  if (!is_log_text(stray)) return std::move(diagnostic).with("content", "other data");
  constexpr size_t kQuoted = 80;
  const std::string_view line = text::trimmed(as_text(stray));
  if (line.empty()) return std::move(diagnostic).with("content", "white space");
  return std::move(diagnostic)
      .with("content", "text")
      .with_private("text",
                    std::string(line.substr(0, std::min(line.find_first_of("\r\n"), kQuoted))));
}

/// The lines of exactly this length before `end`, if there is just one such stretch.
std::optional<ByteRange> only_log_lines(Bytes content, uint64_t length, uint64_t end) {
  const std::string_view text = as_text(slice(content, {0, end}));
  std::optional<ByteRange> found;
  for (size_t last = text.find('\n', static_cast<size_t>(length)); last != text.npos;
       last = text.find('\n', last + 1)) {
    const ByteRange range{last + 1 - length, length};
    const bool is_ascii = std::ranges::all_of(slice(content, range),
                                              [](uint8_t byte) { return byte > 0 && byte < 0x7f; });
    if (!is_ascii || !is_log_text(slice(content, range))) continue;
    // The bytes after the lines can look like one more.
    if (found && found->overlaps(range)) continue;
    if (found) return std::nullopt;
    found = range;
  }
  return found;
}

size_t start_of_line(std::string_view text, size_t at) {
  return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
}

}  // namespace

Verdict inserted_bytes(const Reading& reading) {
  const Bytes content = reading.content;
  const auto landmark = reading.is_sound() ? std::nullopt : landmark_of(reading);
  if (!landmark) return std::nullopt;
  uint64_t shift = 0;
  const uint64_t end =
      std::min(find_magic(content, std::min<uint64_t>(landmark->offset, content.size())),
               landmark->offset + kLargestShift);
  while (landmark->offset + shift < end && !landmark->is_at(landmark->offset + shift)) ++shift;
  if (shift == 0 || landmark->offset + shift >= end) return std::nullopt;
  // If the first block of names is damaged, the second looks like a start too.
  if (const auto part = reading.suspect_part();
      part && !names_fill_section_at(*part, landmark->offset + shift))
    return std::nullopt;

  const auto lines = only_log_lines(content, shift, landmark->offset + shift);
  Diagnosis diagnosis{
      lines ? describe(Reason::BytesInside, reading.section_at(lines->offset), *lines, content)
            : Diagnostic(Reason::BytesInside)
                  .at(landmark->section, {landmark->offset, shift})
                  .with("content", "other data")};
  diagnosis.cause.facts.push_back({"inserted", shift});
  diagnosis.cause.facts.push_back({"moved_section", std::string(name_of(landmark->section))});
  if (lines) {
    diagnosis.original = std::string(as_text(content))
                             .erase(static_cast<size_t>(lines->offset), static_cast<size_t>(shift));
  }
  return diagnosis;
}

Verdict lines_around_text(const Reading& reading) {
  const std::string_view text = as_text(reading.content);
  const size_t first_hash = text.find(text::kHashComment);
  if (reading.info.format != Format::Text || !reading.fault || first_hash == text.npos)
    return std::nullopt;
  // A writer begins with a header line or a comment, or else with the name above the first hash.
  const size_t first_name =
      start_of_line(text, std::max<size_t>(start_of_line(text, first_hash), 1) - 1);
  const size_t first_mark = std::min(text.find("\n:"), text.find("\n#"));
  const size_t start =
      text.starts_with(':') || text.starts_with('#') ? 0 : std::min(first_name, first_mark + 1);
  // It ends each record with an empty line. One word after that may be the name of a cut record.
  const size_t last_gap = std::min(text.find("\n\n", text.rfind(text::kHashComment)),
                                   text.find("\n\r\n", text.rfind(text::kHashComment)));
  size_t end = last_gap == text.npos ? text.size() : text.find('\n', last_gap + 1) + 1;
  if (text::trimmed(text.substr(end)).find_first_of(" \n") == text.npos ||
      text.substr(end).contains("\n#"))
    end = text.size();

  const std::string_view profile = text.substr(start, end - start);
  if (profile.size() == text.size() || !read_strictly(as_bytes(profile)).is_sound())
    return std::nullopt;
  Diagnostic cause =
      start > 0 ? describe(Reason::BytesBefore, Section::Header, {0, start}, reading.content)
                      .with("start", uint64_t{start})
                : describe(Reason::BytesAfter, Section::Trailing, {end, text.size() - end},
                           reading.content);
  // Records without comments can stand before those with them.
  if (start > 0 && begins_with_text_record(reading)) return std::nullopt;
  return Diagnosis{std::move(cause), {}, std::string(profile)};
}

Verdict stray_bytes(const Reading& reading) {
  const Bytes content = reading.content;
  const bool is_before = !reading.info.signature;
  const auto start = is_before ? 0 : end_of_whole_profiles(reading);
  if (!start) return std::nullopt;
  const uint64_t next = find_magic(content, *start);
  const ByteRange range{*start, next - *start};
  const Bytes stray = slice(content, range);
  if (stray.empty() || (is_before && next == content.size())) return std::nullopt;

  const std::vector<PartInfo>& parts = reading.info.parts;
  const auto neighbour = part_at(content, parts.empty() ? next : parts.back().range.offset);
  std::optional<Diagnostic> cause;
  if (neighbour && is_headless_run(stray, *neighbour)) {
    cause = Diagnostic(Reason::HeadlessRun).at(Section::Trailing, range);
  } else if (is_before) {
    cause = describe(Reason::BytesBefore, Section::Header, range, content).with("start", next);
  } else if (is_log_text(stray)) {
    cause = describe(Reason::BytesAfter, Section::Trailing, range, content);
  } else {
    return std::nullopt;
  }
  std::string original = profiles_in(content);
  // Unknown bytes around a magic number that leads nowhere are just an unknown file.
  if (is_before && !is_log_text(stray) && read_strictly(as_bytes(original)).fault)
    return std::nullopt;
  return Diagnosis{*std::move(cause), {}, std::move(original)};
}

}  // namespace proflens::causes
