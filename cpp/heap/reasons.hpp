#pragma once

#include <span>

#include "base/diagnostics/place.hpp"
#include "base/diagnostics/reason.hpp"

namespace proflens {

/// What can be wrong with MemProf data, or with what is asked of it.
enum class HeapReason {
  UnknownVersion,
  Malformed,
  StackTooDeep,
  NoAllocations,
  ReaderRefuses,
  RawNotMerged,
  NotCompared,
  NoHeapData,
  WrongProgram,
  NoNames,
  CannotWrite,
  LeftOut,
  NotWeighted,
};

std::span<const ReasonEntry> catalogue_of(HeapReason);

inline constexpr SectionId kSegmentsSection("segments");
inline constexpr SectionId kAllocationsSection("allocations");
inline constexpr SectionId kStacksSection("stacks");
/// Of an indexed profile.
inline constexpr SectionId kMemProfSection("memprof");

}  // namespace proflens
