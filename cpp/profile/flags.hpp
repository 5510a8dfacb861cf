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
};

inline constexpr Description kDescriptions[] = {
    {kIr, "ir", "IR instrumentation"},
    {kContextSensitive, "context-sensitive", "context-sensitive"},
    {kEntryFirst, "entry-first", "entry counter first"},
    {kLoopEntries, "loop-entries", "loop entry counters"},
    {kByteCoverage, "single-byte-coverage", "single-byte coverage"},
    {kEntryOnly, "entry-only", "function entry coverage"},
    {kDebugCorrelation, "debug-info-correlation", "debug info correlation"},
    {kMemProf, "memprof", "MemProf"},
    {kTemporal, "temporal", "temporal traces"},
};

}  // namespace proflens::flags
