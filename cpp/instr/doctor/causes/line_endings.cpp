#include <algorithm>
#include <utility>

#include "base/diagnostics/file_reasons.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/doctor/causes/causes.hpp"
#include "instr/doctor/landmark.hpp"

namespace proflens::causes {
namespace {

constexpr std::string_view kCrLf = "\r\n";
constexpr uint64_t kTooManyForChance = 8;

std::string without_carriage_returns(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  for (size_t end = text.find(kCrLf); end != text.npos; end = text.find(kCrLf)) {
    result.append(text.substr(0, end)).push_back('\n');
    text.remove_prefix(end + kCrLf.size());
  }
  return result.append(text);
}

bool holds_whole_profiles(std::string_view text) {
  return read_strictly(as_bytes(profiles_in(as_bytes(text)))).is_sound();
}

}  // namespace

Verdict carriage_returns_added(const Reading& reading) {
  const std::string_view text = as_text(reading.content);
  const uint64_t start = find_magic(reading.content, 0);
  const uint64_t pairs = start < text.size() ? occurrences(text, kCrLf) : 0;
  if (pairs == 0 || pairs != occurrences(text, "\n")) return std::nullopt;
  // The line endings may be those of log lines alone.
  if (holds_whole_profiles(text) && !reading.is_sound()) return std::nullopt;

  const uint64_t first = std::min(text.find(kCrLf, static_cast<size_t>(start)), text.rfind(kCrLf));
  Diagnosis diagnosis{Diagnostic(InstrReason::CarriageReturnsAdded)
                          .at(reading.section_at(first), {first, kCrLf.size()})
                          .with("bytes_inserted", pairs)};
  std::string original = without_carriage_returns(text);
  // A device's console and the terminal that shows it can each add one.
  if (occurrences(original, kCrLf) == pairs && !holds_whole_profiles(original))
    original = without_carriage_returns(original);
  if (holds_whole_profiles(original)) {
    if (read_strictly(as_bytes(original)).fault)
      diagnosis.cause.facts.push_back({"surroundings", std::string("other output")});
    diagnosis.original = std::move(original);
    return diagnosis;
  }
  // Some converters leave alone a pair that was there already, and which one cannot be told.
  // By chance, one line feed in 256 follows a carriage return; a loop count can repeat one.
  const bool version_is_hit = first == start + 8;
  if (!version_is_hit &&
      (start > 0 || pairs < kTooManyForChance || reading.stopped_by(FileReason::Truncated))) {
    return std::nullopt;
  }
  return diagnosis;
}

Verdict carriage_returns_removed(const Reading& reading) {
  if (reading.is_sound() || as_text(reading.content).contains(kCrLf)) return std::nullopt;
  const auto landmark = landmark_of(reading);
  if (!landmark) return std::nullopt;
  // At most one byte is gone for each line feed.
  const Bytes before =
      slice(reading.content, clipped({0, landmark->offset}, reading.content.size()));
  const uint64_t most = std::min<uint64_t>(std::ranges::count(before, '\n'), kLargestShift);
  for (uint64_t shift = 0; shift <= most; ++shift) {
    if (!landmark->is_at(landmark->offset - shift)) continue;
    if (shift == 0) break;
    return Diagnosis{Diagnostic(InstrReason::CarriageReturnsRemoved)
                         .at(landmark->section, {landmark->offset - shift, 1})
                         .with("bytes_removed", shift)};
  }
  return std::nullopt;
}

Verdict line_feeds_replaced(const Reading& reading) {
  const std::string_view text = as_text(reading.content);
  if (!reading.info.signature || reading.is_sound() || text.contains('\n')) return std::nullopt;
  // Among hashes, the two bytes are equally common.
  const uint64_t returns = occurrences(text, "\r");
  if (returns < kTooManyForChance || reading.stopped_by(FileReason::Truncated)) return std::nullopt;
  const uint64_t first = text.find('\r');
  return Diagnosis{Diagnostic(InstrReason::LineFeedsReplaced)
                       .at(reading.section_at(first), {first, 1})
                       .with("carriage_returns", returns)};
}

}  // namespace proflens::causes
