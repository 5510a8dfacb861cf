// How the counts of a profile are spread, as LLVM's summaries state it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/bytes/sink.hpp"

namespace proflens {

/// The `counters` largest counters, none below `min_count`, hold `cutoff` millionths of the total.
struct CutoffEntry {
  uint64_t cutoff;
  uint64_t min_count;
  uint64_t counters;
  bool operator==(const CutoffEntry&) const = default;
};

inline constexpr uint32_t kCutoffScale = 1'000'000;
inline constexpr std::array<uint32_t, 16> kDefaultCutoffs = {
    10000,  100000, 200000, 300000, 400000, 500000, 600000, 700000,
    800000, 900000, 950000, 990000, 999000, 999900, 999990, 999999};

/// LLVM's passes take a count for hot if it reaches the least count of this cutoff.
inline constexpr uint32_t kHotCutoff = 990'000;

class CountTally {
 public:
  void add(uint64_t count) {
    if (count < kTallied) {
      ++tally_[static_cast<size_t>(count)];
    } else {
      large_counts_.push_back(count);
    }
  }

  /// In rising order. `total` is the sum of the counts.
  std::vector<CutoffEntry> cutoffs(uint64_t total, std::span<const uint32_t> wanted);

 private:
  /// Most counts are small: tallying those leaves few to sort.
  static constexpr uint64_t kTallied = 4096;

  std::vector<uint64_t> tally_ = std::vector<uint64_t>(kTallied);
  std::vector<uint64_t> large_counts_;
};

/// As llvm-profdata prints them for `--detailed-summary`. `counters` is how many there are in all.
void write_cutoffs(std::span<const CutoffEntry> cutoffs, uint64_t counters, Sink& out);

}  // namespace proflens
