#include <algorithm>
#include <utility>

#include "base/text_lines.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/doctor/causes/causes.hpp"
#include "instr/doctor/landmark.hpp"
#include "instr/doctor/name_recovery.hpp"
#include "instr/formats/raw/walk.hpp"
#include "instr/formats/text/syntax.hpp"

namespace proflens::causes {
namespace {

bool is_log_text(Bytes bytes) {
  constexpr uint8_t kEscape = 0x1b;
  const auto is_space = [](uint8_t byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); };
  return std::ranges::any_of(bytes, is_space) && std::ranges::all_of(bytes, [&](uint8_t byte) {
           return (byte >= ' ' && byte != 0xff) || is_space(byte) || byte == kEscape;
         });
}

/// How many bytes at the start repeat one word, as the unused end of a buffer does.
uint64_t length_of_filler(Bytes bytes) {
  constexpr size_t kWord = 4;
  constexpr size_t kShortest = 16;
  size_t length = kWord;
  while (length < bytes.size() && bytes[length] == bytes[length - kWord]) ++length;
  return length >= kShortest || (length == bytes.size() && length >= 8) ? length : 0;
}

/// What a dump to a buffer, which has no value data, can be followed by on its way out.
bool is_filler_or_log(Bytes bytes) {
  const Bytes rest = slice_from(bytes, length_of_filler(bytes));
  if (rest.empty()) return !is_all_zeros(bytes);
  return rest.size() > 1 && rest.back() == '\n' && is_log_text(rest);
}

/// Where the whole profiles at the start end, if other bytes follow them.
std::optional<uint64_t> end_of_whole_profiles(const Reading& reading) {
  if (reading.stopped_by(InstrReason::TrailingBytes)) return reading.fault->range->offset;
  if (reading.stopped_by(InstrReason::NextHeaderMagic) ||
      reading.stopped_by(InstrReason::NextHeaderNoRoom)) {
    return reading.info.parts.back().range.end();
  }
  const bool in_values = reading.fault && reading.fault->section == Section::ValueData;
  const auto part = in_values ? reading.suspect_part() : std::nullopt;
  if (!part) return std::nullopt;
  const uint64_t end = part->value_data_start;
  const Bytes after = slice(reading.content, {end, find_magic(reading.content, end) - end});
  return is_filler_or_log(after) ? std::optional(end) : std::nullopt;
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

Verdict buffer_filler(const Reading& reading) {
  const auto end =
      reading.info.format == Format::Raw ? end_of_whole_profiles(reading) : std::nullopt;
  if (!end) return std::nullopt;
  const Bytes after = slice(reading.content, {*end, find_magic(reading.content, *end) - *end});
  const Bytes filler = slice(after, {0, length_of_filler(after)});
  if (is_all_zeros(filler) || is_log_text(filler) || !is_filler_or_log(after)) return std::nullopt;
  const bool is_one_byte = std::ranges::equal(filler.first(3), filler.subspan(1, 3));
  return Diagnosis{Diagnostic(InstrReason::BufferFiller)
                       .at(Section::Trailing, {*end, filler.size()})
                       .with_private("filler", "0x" + to_hex(filler.first(is_one_byte ? 1 : 4))),
                   {},
                   profiles_in(reading.content)};
}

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
      lines
          ? describe(InstrReason::BytesInside, reading.section_at(lines->offset), *lines, content)
          : Diagnostic(InstrReason::SectionMoved).at(landmark->section, {landmark->offset, shift})};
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
      start > 0 ? describe(InstrReason::BytesBefore, Section::Header, {0, start}, reading.content)
                      .with("start", uint64_t{start})
                : describe(InstrReason::BytesAfter, Section::Trailing, {end, text.size() - end},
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
  // Zeros after a raw profile are the rest of its buffer.
  const bool is_after_raw = reading.info.format == Format::Raw;
  const uint64_t first = is_after_raw ? raw::next_part_start(content, *start) : *start;
  const ByteRange range{first, next - first};
  const Bytes stray = slice(content, range);
  if (stray.empty() || (is_before && next == content.size())) return std::nullopt;

  const std::vector<PartInfo>& parts = reading.info.parts;
  const auto neighbour = part_at(content, parts.empty() ? next : parts.back().range.offset);
  std::optional<Diagnostic> cause;
  // A size that is too large swallows the beginning of the next profile, header and all.
  const bool swallows_header =
      !parts.empty() && find_magic(content, parts.back().range.offset + 1) < first;
  if (neighbour && !swallows_header && is_headless_run(stray, *neighbour)) {
    cause = Diagnostic(InstrReason::HeadlessRun).at(Section::Trailing, range);
  } else if (is_before) {
    cause = describe(InstrReason::BytesBefore, Section::Header, range, content).with("start", next);
  } else if (is_log_text(stray)) {
    cause = describe(InstrReason::BytesAfter, Section::Trailing, range, content);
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
