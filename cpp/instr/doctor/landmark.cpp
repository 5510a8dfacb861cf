#include "instr/doctor/landmark.hpp"

#include <bit>

#include "instr/doctor/name_recovery.hpp"

namespace proflens {
namespace {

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

}  // namespace

std::optional<Landmark> landmark_of(const Reading& reading) {
  if (const auto part = reading.suspect_part()) {
    return Landmark{Section::Names, part->range(Section::Names).offset,
                    [part](uint64_t offset) { return names_begin_at(*part, offset); }};
  }
  if (const auto header = reading.indexed_header()) {
    return Landmark{Section::HashTable, header->fields[indexed::HashOffset],
                    [header](uint64_t offset) { return hash_table_begins_at(*header, offset); }};
  }
  return std::nullopt;
}

}  // namespace proflens
