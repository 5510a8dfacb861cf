#pragma once

#include <cstdint>
#include <string_view>

/// The upper half of the version word, in raw and indexed files alike.
namespace proflens::flags {

inline constexpr uint64_t kLoopEntries = uint64_t{1} << 55;
inline constexpr uint64_t kIr = uint64_t{1} << 56;
inline constexpr uint64_t kContextSensitive = uint64_t{1} << 57;
inline constexpr uint64_t kEntryFirst = uint64_t{1} << 58;
inline constexpr uint64_t kDebugCorrelation = uint64_t{1} << 59;
inline constexpr uint64_t kByteCoverage = uint64_t{1} << 60;
inline constexpr uint64_t kEntryOnly = uint64_t{1} << 61;
inline constexpr uint64_t kMemProf = uint64_t{1} << 62;
inline constexpr uint64_t kTemporal = uint64_t{1} << 63;

inline constexpr uint64_t kAll = ~uint64_t{0} << 32;
inline constexpr uint64_t kKnown = ~uint64_t{0} << 55;

struct Description {
  uint64_t mask;
  std::string_view id;
  std::string_view label;
  /// The first LLVM release that knows the flag.
  std::string_view since;
};

inline constexpr Description kDescriptions[] = {
    {kIr, "ir", "IR instrumentation", "3.9"},
    {kContextSensitive, "context-sensitive", "context-sensitive", "9"},
    {kEntryFirst, "entry-first", "entry counter first", "12"},
    {kLoopEntries, "loop-entries", "loop entry counters", "20"},
    {kByteCoverage, "single-byte-coverage", "single-byte coverage", "14"},
    {kEntryOnly, "entry-only", "function entry coverage", "14"},
    {kDebugCorrelation, "debug-info-correlation", "debug info correlation", "14"},
    {kMemProf, "memprof", "MemProf", "15"},
    {kTemporal, "temporal", "temporal traces", "17"},
};

}  // namespace proflens::flags
