#pragma once

#include <string_view>
#include <utility>

namespace proflens {

/// A part of an instrumentation profile's file.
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
};

inline constexpr std::string_view kSectionIds[] = {
    "header",  "binary-ids",   "data",       "counters", "bitmap",  "uniform-counters", "names",
    "vtables", "vtable-names", "value-data", "summary",  "records", "hash-table",       "trailing"};

constexpr std::string_view name_of(Section section) {
  return kSectionIds[std::to_underlying(section)];
}

}  // namespace proflens
