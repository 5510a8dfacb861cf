#pragma once

#include <span>

#include "base/diagnostics/reason.hpp"

namespace proflens {

/// What a file is, if it is nothing that proflens reads.
enum class OtherFileReason {
  GcovCounts,
  GcovNotes,
  SampleProfile,
  HeapProfile,
  OtherProfile,
  Program,
  LfsPointer,
  WebPage,
  OtherText,
  Wrapped,
};

std::span<const ReasonEntry> catalogue_of(OtherFileReason);

}  // namespace proflens
