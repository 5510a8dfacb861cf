#pragma once

#include <string_view>

#include "base/releases.hpp"

namespace proflens::paths {

/// The ways in which releases name their profiles differently.
enum class Feature {
  /// `%h`, `%m`, and the order of precedence. Nothing older is modelled.
  Patterns,
  /// `-fprofile-generate` names `default_%m.profraw`, not `default.profraw`.
  MergingDefault,
  ContextSensitiveFlag,
  ContinuousSpecifier,
  /// Directories are created for the first name only, unless a later one has `%m`.
  DirectoriesOnlyAtStart,
  CounterRelocation,
  /// N in `%Nm` is any number, not one digit from 1.
  LongPoolSize,
  TmpdirSpecifier,
  /// With correlation, the default name ends in `.proflite`.
  LiteDefault,
  /// rustc names `default_%m_%p.profraw` for coverage.
  RustCoverageDefault,
  /// That `.proflite` name has `%m`, not `%p`.
  MergingLiteDefault,
  /// A second `%c` turns continuous mode off again.
  RepeatEndsContinuousMode,
  ColdFunctionFlag,
  BinaryIdSpecifier,
  ContinuousFlag,
};

/// The first release that has it.
const Release& first_with(Feature feature);

inline bool has(const Release& release, Feature feature) {
  return &release >= &first_with(feature);
}

}  // namespace proflens::paths
