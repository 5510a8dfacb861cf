#pragma once

#include <span>

#include "base/diagnostics/place.hpp"
#include "base/diagnostics/reason.hpp"

namespace proflens {

/// What can be wrong with a coverage mapping, or between programs and profiles.
enum class CoverageReason {
  MappingMalformed,
  MappingTooNew,
  RecordSkipped,
  TooManyLines,
  MappingMissing,
  NotInstrumented,
  NoProgram,
  NoSuchArchitecture,
  WrongProgram,
  IrProfile,
  StaleHash,
  StaleCounters,
  NegativeCount,
  IdleProgram,
  UnrelatedProfile,
  PartlyForeign,
  SharedRecord,
  TwoBuilds,
};

std::span<const ReasonEntry> catalogue_of(CoverageReason);

inline constexpr SectionId kMappingSection("coverage-mapping");
inline constexpr SectionId kRegionsSection("coverage-regions");

}  // namespace proflens
