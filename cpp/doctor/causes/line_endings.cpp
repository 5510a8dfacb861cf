#include <algorithm>
#include <bit>
#include <utility>

#include "doctor/causes/causes.hpp"
#include "doctor/name_recovery.hpp"

namespace proflens::causes {
namespace {

constexpr std::string_view kCrLf = "\r\n";

std::string without_carriage_returns(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  for (size_t end = text.find(kCrLf); end != text.npos; end = text.find(kCrLf)) {
    result.append(text.substr(0, end)).push_back('\n');
    text.remove_prefix(end + kCrLf.size());
  }
  return result.append(text);
}

bool hash_table_begins_at(const indexed::Header& header, uint64_t offset) {
  constexpr uint64_t kSlotsTried = 32;
  Cursor cursor(header.file, clipped({offset, 16 + 8 * kSlotsTried}, header.file.size()));
  if (!cursor.has(3, 8)) return false;
  const auto buckets = cursor.read<uint64_t>();
  const auto entries = cursor.read<uint64_t>();
  if (!std::has_single_bit(buckets) || entries == 0 || entries > buckets) return false;
  uint64_t previous = 0;
  for (uint64_t slot = 0; slot < buckets && cursor.has(8); ++slot) {
    const auto start = cursor.read<uint64_t>();
    if (start == 0) continue;
    if (start <= previous || start >= header.fields[indexed::HashOffset]) return false;
    previous = start;
  }
  return previous >= indexed::header_size(header.version);
}

/// Looks for a landmark before its declared offset, by at most one byte for each line feed.
template <typename IsAt>
Verdict find_shifted(Bytes content, Section section, uint64_t declared, IsAt is_at) {
  constexpr uint64_t kLargestShift = 1 << 16;
  const auto line_feeds =
      std::ranges::count(slice(content, clipped({0, declared}, content.size())), '\n');
  const uint64_t most = std::min<uint64_t>(line_feeds, kLargestShift);
  for (uint64_t shift = 0; shift <= most; ++shift) {
    if (!is_at(declared - shift)) continue;
    if (shift == 0) break;
    return Diagnosis{Diagnostic(Reason::CarriageReturnsRemoved)
                         .at(section, {declared - shift, 1})
                         .with("bytes_removed", shift)};
  }
  return std::nullopt;
}

}  // namespace

Verdict carriage_returns_added(const Reading& reading) {
  if (!reading.info.signature) return std::nullopt;
  const std::string_view text = as_text(reading.content);
  const uint64_t pairs = occurrences(text, kCrLf);
  if (pairs == 0 || pairs != occurrences(text, "\n")) return std::nullopt;

  const uint64_t first = text.find(kCrLf);
  Diagnosis diagnosis{Diagnostic(Reason::CarriageReturnsAdded)
                          .at(reading.section_at(first), {first, kCrLf.size()})
                          .with("bytes_inserted", pairs)};
  std::string original = without_carriage_returns(text);
  if (read_strictly(as_bytes(original)).is_sound()) {
    diagnosis.original = std::move(original);
    return diagnosis;
  }
  // Some converters leave alone a pair that was there already, and which one cannot be told.
  // By chance, one line feed in 256 follows a carriage return; a loop count can repeat one.
  constexpr uint64_t kTooManyForChance = 8;
  const bool version_is_hit = first == 8;
  if (!version_is_hit && (pairs < kTooManyForChance || reading.stopped_by(Reason::Truncated))) {
    return std::nullopt;
  }
  return diagnosis;
}

Verdict carriage_returns_removed(const Reading& reading) {
  if (reading.is_sound() || as_text(reading.content).contains(kCrLf)) return std::nullopt;
  if (const auto part = reading.suspect_part()) {
    return find_shifted(reading.content, Section::Names, part->range(Section::Names).offset,
                        [&](uint64_t offset) { return names_begin_at(*part, offset); });
  }
  if (const auto header = reading.indexed_header()) {
    return find_shifted(reading.content, Section::HashTable, header->fields[indexed::HashOffset],
                        [&](uint64_t offset) { return hash_table_begins_at(*header, offset); });
  }
  return std::nullopt;
}

}  // namespace proflens::causes
