#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "instr/model/flags.hpp"

// What each version of the indexed format has. The names of fields are LLVM's.
namespace proflens::indexed {

inline constexpr uint32_t kNewestVersion = 14;

/// The first version with each feature.
namespace since {
inline constexpr uint32_t kCounterNumber = 2;
inline constexpr uint32_t kValueData = 3;
inline constexpr uint32_t kSummary = 4;
inline constexpr uint32_t kMemProf = 8;
inline constexpr uint32_t kBinaryIds = 9;
inline constexpr uint32_t kTemporalTraces = 10;
inline constexpr uint32_t kBitmaps = 11;
inline constexpr uint32_t kVTables = 12;
/// MC/DC test vectors are numbered in another way from here on.
inline constexpr uint32_t kBitmapRenumbering = 12;
inline constexpr uint32_t kPackedBitmaps = 14;
inline constexpr uint32_t kUniformity = 14;
}  // namespace since

/// The 64-bit words after the magic number and the version. New ones are added at the end.
enum Field : uint8_t {
  Unused,
  HashType,
  HashOffset,
  MemProfOffset,
  BinaryIdOffset,
  TemporalProfTracesOffset,
  VTableNamesOffset,
};

struct FieldSpec {
  std::string_view name;
  uint32_t since;
};

inline constexpr std::array<FieldSpec, VTableNamesOffset + 1> kFields = {{
    {"Unused", 1},
    {"HashType", 1},
    {"HashOffset", 1},
    {"MemProfOffset", since::kMemProf},
    {"BinaryIdOffset", since::kBinaryIds},
    {"TemporalProfTracesOffset", since::kTemporalTraces},
    {"VTableNamesOffset", since::kVTables},
}};

/// The sections after the hash table, in the order of the file, which is not the header's.
inline constexpr std::array kTrailingSections = {MemProfOffset, BinaryIdOffset, VTableNamesOffset,
                                                 TemporalProfTracesOffset};

constexpr bool has_section(Field field, uint32_t version, uint64_t header_flags) {
  if (version < kFields[field].since) return false;
  if (field == MemProfOffset) return (header_flags & flags::kMemProf) != 0;
  if (field == TemporalProfTracesOffset) return (header_flags & flags::kTemporal) != 0;
  return true;
}

constexpr uint64_t offset_of(Field field) { return 16 + 8 * uint64_t{field}; }

constexpr uint64_t header_size(uint32_t version) {
  uint64_t size = 16;
  for (const FieldSpec& field : kFields) size += field.since <= version ? 8 : 0;
  return size;
}

/// The room that each byte of a record's bitmap takes.
constexpr uint64_t bitmap_stride(uint32_t version) {
  return version >= since::kPackedBitmaps ? 1 : 8;
}

enum RecordArray : uint8_t { CounterArray, BitmapArray, UniformityArray };

/// A number of elements and then those, padded to 8 bytes.
struct RecordArraySpec {
  RecordArray id;
  uint32_t since;
  std::string_view length_name;
  std::string_view length_label;
  std::string_view element_label;

  constexpr uint64_t stride(uint32_t version) const {
    return id == CounterArray ? 8 : id == BitmapArray ? bitmap_stride(version) : 1;
  }
  /// Without one, the array fills the rest of its item.
  static constexpr bool has_length(uint32_t version) { return version >= since::kCounterNumber; }
};

/// A record is its hash, these arrays, and from `since::kValueData` on a value block.
inline constexpr std::array<RecordArraySpec, UniformityArray + 1> kRecordArrays = {{
    {CounterArray, 1, "NumCounters", "number of counters", "counter"},
    {BitmapArray, since::kBitmaps, "NumBitmapBytes", "number of bitmap bytes", "bitmap byte"},
    {UniformityArray, since::kUniformity, "NumUniformityBytes", "number of uniformity bytes",
     "uniformity byte"},
}};

inline constexpr uint64_t kSummaryFields = 6;
inline constexpr uint64_t kCutoffEntryBytes = 24;
/// A NameRef, the length of the name and the length of its records.
inline constexpr uint64_t kItemHeaderBytes = 24;

}  // namespace proflens::indexed
