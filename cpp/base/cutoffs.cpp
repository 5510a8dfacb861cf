#include "base/cutoffs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace proflens {
namespace {

/// floor(total x cutoff / scale) without a 128-bit product.
uint64_t share_of(uint64_t total, uint64_t cutoff) {
  return total / kCutoffScale * cutoff + total % kCutoffScale * cutoff / kCutoffScale;
}

}  // namespace

std::vector<CutoffEntry> CountTally::cutoffs(uint64_t total, std::span<const uint32_t> wanted) {
  if (wanted.empty()) return {};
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

  std::vector<uint32_t> ascending(wanted.begin(), wanted.end());
  std::ranges::sort(ascending);
  std::vector<CutoffEntry> entries;
  CutoffEntry entry{};
  uint64_t sum = 0;
  auto group = groups.begin();
  for (const uint32_t cutoff : ascending) {
    for (; sum < share_of(total, cutoff) && group != groups.end(); ++group) {
      sum += group->count * group->counters;
      entry.min_count = group->count;
      entry.counters += group->counters;
    }
    entry.cutoff = cutoff;
    entries.push_back(entry);
  }
  return entries;
}

void write_cutoffs(std::span<const CutoffEntry> cutoffs, uint64_t counters, Sink& out) {
  out << "Detailed summary:\n";
  for (const CutoffEntry& entry : cutoffs) {
    // In single precision, as LLVM rounds them.
    const float share =
        counters == 0 ? 0
                      : 100.F * static_cast<float>(entry.counters) / static_cast<float>(counters);
    out << fmt::format(
        "{} blocks ({:.2f}%) with count >= {} account for {:.6g}% of the total counts.\n",
        entry.counters, share, entry.min_count,
        static_cast<float>(entry.cutoff) / kCutoffScale * 100);
  }
}

}  // namespace proflens
