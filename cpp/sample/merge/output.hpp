#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/diagnostics/findings.hpp"
#include "sample/formats/layout.hpp"
#include "sample/formats/writers.hpp"
#include "sample/merge/options.hpp"

namespace proflens::sample {

/// What the encodings of a merge's inputs tell of the compiler that they were meant for.
struct InputReaders {
  /// Or compact, which only extbinary can replace.
  bool any_extbinary = false;
  /// No older release reads all of them.
  const Release* oldest = all_releases().data();
};

/// A profile that fits its encoding.
struct Output {
  Profile profile;
  Encoding encoding{};
  Dialect dialect = Dialect::Llvm14;
  uint64_t functions_left_out = 0;

  /// Chooses the encoding, and takes out what that cannot hold. If the rest would mean nothing,
  /// there is no output and the findings have an error.
  static std::optional<Output> make(Profile profile, const MergeOptions& options,
                                    InputReaders inputs, Findings& findings);

  Format format() const;
  /// 0 for text.
  uint32_t version() const { return encoding == Encoding::Text ? 0 : kVersion; }
  /// The releases that can use it.
  std::span<const Release> readers() const;
  void write(Sink& out) const;
};

}  // namespace proflens::sample
