#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "instr/formats/binary_ids.hpp"

// Where each version of the raw format keeps its fields. The names are LLVM's.
namespace proflens::raw {

/// The 64-bit words after the magic number and the version. All versions keep this order, and
/// differ in which words they have.
enum Field : uint8_t {
  BinaryIdsSize,
  NumData,
  PaddingBytesBeforeCounters,
  NumCounters,
  PaddingBytesAfterCounters,
  NumBitmapBytes,
  PaddingBytesAfterBitmapBytes,
  NumUniformCounters,
  PaddingBytesAfterUniformCounters,
  UniformCountersDelta,
  NamesSize,
  CountersDelta,
  BitmapDelta,
  NamesDelta,
  NumVTables,
  VNamesSize,
  ValueKindLast,
};

struct FieldSpec {
  std::string_view name;
  uint32_t since;
};

inline constexpr std::array<FieldSpec, ValueKindLast + 1> kFields = {{
    {"BinaryIdsSize", 7},
    {"NumData", 4},
    {"PaddingBytesBeforeCounters", 5},
    {"NumCounters", 4},
    {"PaddingBytesAfterCounters", 5},
    {"NumBitmapBytes", 9},
    {"PaddingBytesAfterBitmapBytes", 9},
    {"NumUniformCounters", 11},
    {"PaddingBytesAfterUniformCounters", 11},
    {"UniformCountersDelta", 11},
    {"NamesSize", 4},
    {"CountersDelta", 4},
    {"BitmapDelta", 9},
    {"NamesDelta", 4},
    {"NumVTables", 10},
    {"VNamesSize", 10},
    {"ValueKindLast", 4},
}};

/// The offset of the first field from `field` on that the version has.
constexpr uint64_t offset_of(size_t field, uint32_t version) {
  uint64_t offset = 16;
  for (size_t earlier = 0; earlier < field; ++earlier) {
    if (kFields[earlier].since <= version) offset += 8;
  }
  return offset;
}

constexpr uint64_t header_size(uint32_t version) { return offset_of(kFields.size(), version); }

/// Offsets in a function's record, with 0 for a field that the version lacks.
struct RecordLayout {
  static constexpr uint8_t kNameRef = 0;
  static constexpr uint8_t kFuncHash = 8;
  static constexpr uint8_t kCounterPtr = 16;

  uint8_t stride;
  uint8_t uniform_counter_ptr;
  uint8_t bitmap_ptr;
  uint8_t function_pointer;
  uint8_t values;
  uint8_t num_counters;
  uint8_t num_value_sites;
  uint8_t num_bitmap_bytes;
};

struct Layout {
  uint32_t version;
  /// Version 4 spans releases with one kind and with two, and its header says which.
  uint8_t fewest_value_kinds;
  uint8_t most_value_kinds;
  /// Whether a record's pointers count from the record itself.
  bool relative_pointers;
  RecordLayout record64;
  RecordLayout record32;
};

inline constexpr Layout kLayouts[] = {
    {4, 1, 2, false, {48, 0, 0, 24, 32, 40, 44, 0}, {40, 0, 0, 20, 24, 28, 32, 0}},
    {5, 2, 2, false, {48, 0, 0, 24, 32, 40, 44, 0}, {40, 0, 0, 20, 24, 28, 32, 0}},
    {7, 2, 2, false, {48, 0, 0, 24, 32, 40, 44, 0}, {40, 0, 0, 20, 24, 28, 32, 0}},
    {8, 2, 2, true, {48, 0, 0, 24, 32, 40, 44, 0}, {40, 0, 0, 20, 24, 28, 32, 0}},
    {9, 2, 2, true, {64, 0, 24, 32, 40, 48, 52, 56}, {48, 0, 20, 24, 28, 32, 36, 40}},
    {10, 3, 3, true, {64, 0, 24, 32, 40, 48, 52, 60}, {48, 0, 20, 24, 28, 32, 36, 44}},
    {11, 3, 3, true, {72, 24, 32, 40, 48, 56, 60, 68}, {56, 20, 24, 28, 32, 36, 40, 48}},
};

/// Of any system that writes profiles.
inline constexpr uint64_t kSmallestPage = 4096;

/// LLVM 13 did not pad binary ids, and development builds of 14 wrote relative pointers under the
/// same version number.
inline constexpr uint32_t kTransitionalVersion = 7;

constexpr IdPadding id_padding_of(uint32_t version) {
  return version == kTransitionalVersion ? IdPadding::Optional : IdPadding::Required;
}

constexpr const Layout* layout_of(uint32_t version) {
  for (const Layout& layout : kLayouts) {
    if (layout.version == version) return &layout;
  }
  return nullptr;
}

/// A name hash, an address and a 32-bit size, padded to 8.
constexpr uint64_t vtable_stride(uint32_t pointer_size) { return 8 + 2 * uint64_t{pointer_size}; }

}  // namespace proflens::raw
