#include "instr/model/summary.hpp"

#include <algorithm>

#include "instr/model/profile.hpp"

namespace proflens {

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
    tally_.add(count);
  }
}

Summary SummaryBuilder::finish(std::span<const uint32_t> cutoffs) {
  Summary summary = summary_;
  summary.max_count = std::max(summary.max_first_count, summary.max_internal_count);
  summary.cutoffs = tally_.cutoffs(summary.total_count, cutoffs);
  return summary;
}

}  // namespace proflens
