#pragma once

#include <span>

#include "base/diagnostics/reason.hpp"

namespace proflens {

/// Why no program can say whose counters a run holds.
enum class CorrelationReason {
  OtherBuildId,
  OtherCounters,
  SeveralFit,
  NoRecords,
  OtherRecordSize,
  ProgramUnreadable
};

std::span<const ReasonEntry> catalogue_of(CorrelationReason);

}  // namespace proflens
