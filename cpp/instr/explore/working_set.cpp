#include "instr/explore/working_set.hpp"

#include <vector>

namespace proflens {

WorkingSet working_set_of(const Profile& profile, Layer layer) {
  constexpr uint32_t kColdCutoff = 999'999;
  constexpr uint32_t kStep = kCutoffScale / 20;
  std::vector<uint32_t> cutoffs{10'000, 970'000, kHotCutoff, 999'000, 999'900, kColdCutoff};
  for (uint32_t cutoff = kStep; cutoff < kCutoffScale; cutoff += kStep) cutoffs.push_back(cutoff);

  SummaryBuilder builder;
  for (const Function& function : profile.functions) {
    if (layer_of(profile, function) == layer) builder.add(profile.counters_of(function));
  }
  WorkingSet set{builder.finish(cutoffs)};
  for (const CutoffEntry& entry : set.summary.cutoffs) {
    if (entry.cutoff == kHotCutoff) set.hot_threshold = entry.min_count;
    if (entry.cutoff == kColdCutoff) set.cold_threshold = entry.min_count;
  }
  return set;
}

}  // namespace proflens
