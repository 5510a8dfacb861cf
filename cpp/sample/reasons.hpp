#pragma once

#include <span>

#include "base/diagnostics/reason.hpp"

namespace proflens {

/// What can be wrong with a sample profile, or with merging and comparing such profiles.
enum class SampleReason {
  Empty,
  NoFunctions,
  UnknownEncoding,
  UnknownVersion,
  UnknownFlag,
  UnknownSection,
  Malformed,
  SectionCorrupt,
  TrailingBytes,
  Zeroed,
  LineEndsConverted,
  Utf16,
  SummaryDiffers,
  BadLine,
  TooDeep,
  InflatesTooFar,
  ReaderRefuses,
  Overflow,
  ChecksumsDiffer,
  MixedKinds,
  NotSamples,
  MixedDiscriminators,
  CannotWrite,
  LeftOut,
  NamesHashed,
  HashesAsText,
  NoSuchFunction,
};

std::span<const ReasonEntry> catalogue_of(SampleReason);

}  // namespace proflens
