#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/bytes/sink.hpp"
#include "sample/compare/pairing.hpp"

namespace proflens::sample {

/// Which functions get a row of their own.
struct OverlapRows {
  /// Those of both profiles whose names contain this.
  std::string function;
  /// Those of the test profile with a line that reaches this.
  uint64_t value_cutoff = UINT64_MAX;
  /// Those of both profiles with a lower similarity, in millionths.
  uint64_t similarity_cutoff = 0;
};

/// What llvm-profdata 22 prints, with names escaped for a terminal.
void write_overlap(const ProfilePair& profiles, std::string_view base_name,
                   std::string_view test_name, const OverlapRows& rows, Sink& out);

}  // namespace proflens::sample
