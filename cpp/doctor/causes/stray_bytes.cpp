#include <algorithm>
#include <utility>

#include "doctor/causes/causes.hpp"
#include "formats/text/lines.hpp"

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
  return std::move(diagnostic)
      .with("content", "text")
      .with_private("text",
                    std::string(line.substr(0, std::min(line.find_first_of("\r\n"), kQuoted))));
}

}  // namespace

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
