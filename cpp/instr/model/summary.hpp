#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/bytes/numbers.hpp"

namespace proflens {

/// The `counters` largest counters, none below `min_count`, hold `cutoff` millionths of the total.
struct CutoffEntry {
  uint64_t cutoff;
  uint64_t min_count;
  uint64_t counters;
  bool operator==(const CutoffEntry&) const = default;
};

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

inline constexpr uint32_t kCutoffScale = 1'000'000;
inline constexpr std::array<uint32_t, 16> kDefaultCutoffs = {
    10000,  100000, 200000, 300000, 400000, 500000, 600000, 700000,
    800000, 900000, 950000, 990000, 999000, 999900, 999990, 999999};

class SummaryBuilder {
 public:
  /// Leaves out a function with a pseudo count.
  void add(std::span<const uint64_t> counters);
  Summary finish(std::span<const uint32_t> cutoffs = kDefaultCutoffs);

 private:
  /// Most counts are small: tallying those leaves few to sort.
  static constexpr uint64_t kTallied = 4096;

  Summary summary_;
  std::vector<uint64_t> tally_ = std::vector<uint64_t>(kTallied);
  std::vector<uint64_t> large_counts_;
};

/// Adds without wrapping.

constexpr uint64_t saturating_multiply(uint64_t a, uint64_t b) {
  uint64_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

constexpr uint64_t saturating_sum(std::span<const uint64_t> counts) {
  uint64_t sum = 0;
  for (const uint64_t count : counts) sum = saturating_add(sum, count);
  return sum;
}

}  // namespace proflens
