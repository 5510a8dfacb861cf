// What is measured of the allocations that one call stack makes.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <string_view>

namespace proflens::heap {

/// Numbered as in an indexed file's schema. Only those that proflens computes with have a name
/// here.
enum class Field : uint8_t {
  AllocCount = 1,
  TotalAccessCount = 2,
  TotalSize = 5,
  /// In milliseconds.
  TotalLifetime = 10,
  /// Accesses per byte and second, times 100.
  TotalLifetimeAccessDensity = 23,
  AccessHistogramSize = 26,
};

struct FieldSpec {
  /// LLVM's.
  std::string_view name;
  uint8_t bytes = 0;
};

/// From field 1 on, in the order of a raw file.
inline constexpr FieldSpec kFields[] = {{"AllocCount", 4},
                                        {"TotalAccessCount", 8},
                                        {"MinAccessCount", 8},
                                        {"MaxAccessCount", 8},
                                        {"TotalSize", 8},
                                        {"MinSize", 4},
                                        {"MaxSize", 4},
                                        {"AllocTimestamp", 4},
                                        {"DeallocTimestamp", 4},
                                        {"TotalLifetime", 8},
                                        {"MinLifetime", 4},
                                        {"MaxLifetime", 4},
                                        {"AllocCpuId", 4},
                                        {"DeallocCpuId", 4},
                                        {"NumMigratedCpu", 4},
                                        {"NumLifetimeOverlaps", 4},
                                        {"NumSameAllocCpu", 4},
                                        {"NumSameDeallocCpu", 4},
                                        {"DataTypeId", 8},
                                        {"TotalAccessDensity", 8},
                                        {"MinAccessDensity", 4},
                                        {"MaxAccessDensity", 4},
                                        {"TotalLifetimeAccessDensity", 8},
                                        {"MinLifetimeAccessDensity", 4},
                                        {"MaxLifetimeAccessDensity", 4},
                                        {"AccessHistogramSize", 4},
                                        {"AccessHistogram", 8}};

constexpr const FieldSpec& spec_of(Field field) { return kFields[static_cast<size_t>(field) - 1]; }

/// How many of the fields a raw file of this version has.
constexpr size_t fields_in_raw(uint32_t version) {
  return version == 1 ? 19 : version < 4 ? 25 : std::size(kFields);
}

}  // namespace proflens::heap
