#pragma once

#include <span>

#include "base/diagnostics/reason.hpp"

namespace proflens {

/// What a report of coverage finds in sources, in a patch, and at its gates.
enum class ReportReason {
  SourceTooShort,
  SourceDiffers,
  SourceAmbiguous,
  NoSourceFound,
  MarkerNotClosed,
  MarkerNotOpened,
  NotAPatch,
  PatchDamaged,
  PatchPathAmbiguous,
  AllIgnored,
  BaselineOfOtherBuild,
  CoverageTooLow,
  NothingToGate,
  GateInDoubt,
  ReportDamaged,
  ReportTooNew,
};

std::span<const ReasonEntry> catalogue_of(ReportReason);

}  // namespace proflens
