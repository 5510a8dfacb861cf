#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/bytes/numbers.hpp"
#include "base/cutoffs.hpp"

namespace proflens {

struct Summary {
  uint64_t functions = 0;
  uint64_t counters = 0;
  /// The largest counter 0, which LLVM calls the function count in IR profiles too.
  uint64_t max_first_count = 0;
  uint64_t max_count = 0;
  uint64_t max_internal_count = 0;
  /// Wraps at 2^64, as LLVM's does.
  uint64_t total_count = 0;
  std::vector<CutoffEntry> cutoffs;
  bool operator==(const Summary&) const = default;
};

class SummaryBuilder {
 public:
  /// Leaves out a function with a pseudo count.
  void add(std::span<const uint64_t> counters);
  Summary finish(std::span<const uint32_t> cutoffs = kDefaultCutoffs);

 private:
  Summary summary_;
  CountTally tally_;
};

/// Adds without wrapping.

constexpr uint64_t saturating_sum(std::span<const uint64_t> counts) {
  uint64_t sum = 0;
  for (const uint64_t count : counts) sum = saturating_add(sum, count);
  return sum;
}

}  // namespace proflens
