#pragma once

#include <span>

#include "base/diagnostics/reason.hpp"

namespace proflens {

/// What there is to say about where a program writes its profile.
enum class PathReason {
  NotInstrumented,
  FlagsConflict,
  FlagTooNew,
  NoFileName,
  ContinuousNeedsRelocation,
  DriveAfterPrefix,
  GcdaPathUnknown,
  ReleaseNotModelled,
  DefaultNameInDoubt,
  RunnerSetsVariable,
  BinaryIdAssumed,
  VariableAmongFlags,
  OnlyLinkFlags,
  NamesCompete,
  GcovCompilerUnknown,
  SpecifierRepeated,
  TmpdirUnset,
  NoBinaryId,
  SpecifierDropped,
  SpecifierKept,
  ShellSyntax,
  FlagTakesDirectory,
  DirectoryNotCreated,
  ContinuousModeLost,
  ProfileDiscarded,
  VariableMisspelt,
  EmptyFileLeft,
  ObjectsNotInstrumented,
  MayInstrumentNothing,
  SharedName,
  PrefixOnlyForGcda,
  PrefixOnlyForCompiledPath,
};

std::span<const ReasonEntry> catalogue_of(PathReason);

}  // namespace proflens
