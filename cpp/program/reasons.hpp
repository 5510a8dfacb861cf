#pragma once

#include <span>

#include "base/diagnostics/reason.hpp"

namespace proflens {

/// What can be wrong with a program.
enum class ProgramReason {
  CutShort,
  Malformed,
  TableTooLarge,
  NotInstrumented,
  MemberMissing,
  CompressedSection
};

std::span<const ReasonEntry> catalogue_of(ProgramReason);

}  // namespace proflens
