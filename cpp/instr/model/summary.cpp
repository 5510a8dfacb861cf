#include "instr/model/summary.hpp"

#include <algorithm>
#include <functional>

#include "instr/model/profile.hpp"

namespace proflens {
namespace {

/// floor(total x cutoff / scale) without a 128-bit product.
uint64_t share_of(uint64_t total, uint64_t cutoff) {
  return total / kCutoffScale * cutoff + total % kCutoffScale * cutoff / kCutoffScale;
}

}  // namespace

void SummaryBuilder::add(std::span<const uint64_t> counters) {
  if (counters[0] > kLargestCount) return;
  ++summary_.functions;
  summary_.counters += counters.size();
  summary_.max_first_count = std::max(summary_.max_first_count, counters[0]);
  uint64_t any_bits = 0;
  for (const uint64_t count : counters) any_bits |= count;
  if (any_bits == 0) return;

  for (const uint64_t count : counters.subspan(1)) {
    summary_.max_internal_count = std::max(summary_.max_internal_count, count);
  }
  for (const uint64_t count : counters) {
    summary_.total_count += count;
    if (count < kTallied) {
      ++tally_[static_cast<size_t>(count)];
    } else {
      large_counts_.push_back(count);
    }
  }
}

Summary SummaryBuilder::finish(std::span<const uint32_t> cutoffs) {
  Summary summary = summary_;
  summary.max_count = std::max(summary.max_first_count, summary.max_internal_count);
  if (cutoffs.empty()) return summary;

  struct Group {
    uint64_t count;
    uint64_t counters;
  };
  std::vector<Group> groups;
  std::ranges::sort(large_counts_, std::greater());
  for (const uint64_t count : large_counts_) {
    if (groups.empty() || groups.back().count != count) groups.push_back({count, 0});
    ++groups.back().counters;
  }
  for (size_t count = kTallied - 1; count > 0; --count) {
    if (tally_[count] > 0) groups.push_back({count, tally_[count]});
  }

  std::vector<uint32_t> ascending(cutoffs.begin(), cutoffs.end());
  std::ranges::sort(ascending);
  CutoffEntry entry{};
  uint64_t sum = 0;
  auto group = groups.begin();
  for (const uint32_t cutoff : ascending) {
    for (; sum < share_of(summary.total_count, cutoff) && group != groups.end(); ++group) {
      sum += group->count * group->counters;
      entry.min_count = group->count;
      entry.counters += group->counters;
    }
    entry.cutoff = cutoff;
    summary.cutoffs.push_back(entry);
  }
  return summary;
}

}  // namespace proflens
