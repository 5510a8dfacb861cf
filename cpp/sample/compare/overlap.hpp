// The scores of `llvm-profdata overlap --sample`. docs/samples.md defines them.
#pragma once

#include <cstdint>
#include <vector>

#include "sample/compare/pairing.hpp"

namespace proflens::sample {

/// How many things both profiles have, and how many only one of them.
struct Shared {
  uint64_t both = 0;
  uint64_t only_base = 0;
  uint64_t only_test = 0;

  void add(bool in_base, bool in_test, uint64_t count = 1);
  double share() const;
};

struct SampleScores {
  uint64_t base = 0;
  uint64_t test = 0;
  /// On lines that the other profile lacks.
  uint64_t only_base = 0;
  uint64_t only_test = 0;
  /// The sums, over the lines, of the smaller and of the larger count.
  uint64_t smaller = 0;
  uint64_t larger = 0;
  double similarity = 0;
};

struct FunctionOverlap {
  Pair<const Function*> functions;
  SampleScores scores;
  uint64_t largest_test_line = 0;
};

struct Overlap {
  SampleScores scores;
  Shared functions;
  Shared hot_functions;
  Shared hot_lines;
  std::vector<FunctionOverlap> by_function;
};

Overlap overlap_of(const ProfilePair& profiles);

}  // namespace proflens::sample
