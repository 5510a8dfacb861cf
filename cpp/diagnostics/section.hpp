#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>

namespace proflens {

enum class Section {
  Header,
  BinaryIds,
  Data,
  Counters,
  Bitmap,
  UniformCounters,
  Names,
  VTables,
  VTableNames,
  ValueData,
  Summary,
  Records,
  HashTable,
  Trailing,
  Gzip,
};

inline constexpr std::string_view kSectionIds[] = {
    "header",           "binary-ids", "data",       "counters",     "bitmap",
    "uniform-counters", "names",      "vtables",    "vtable-names", "value-data",
    "summary",          "records",    "hash-table", "trailing",     "gzip"};

constexpr std::string_view name_of(Section section) {
  return kSectionIds[std::to_underlying(section)];
}

/// Bytes of a file. Offsets stay 64 bits wide until checked, because wasm's size_t has 32.
struct ByteRange {
  uint64_t offset = 0;
  uint64_t length = 0;

  constexpr uint64_t end() const { return offset + length; }
  constexpr bool overlaps(ByteRange other) const {
    return std::max(offset, other.offset) < std::min(end(), other.end());
  }
  bool operator==(const ByteRange&) const = default;
};

}  // namespace proflens
