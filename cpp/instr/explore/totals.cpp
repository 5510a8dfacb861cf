#include "instr/explore/totals.hpp"

#include <algorithm>
#include "instr/explore/execution.hpp"

namespace proflens {

FunctionTotals totals_of(const Profile& profile, const Function& function) {
  if (profile.is_pseudo(function)) return {};
  const auto counters = profile.counters_of(function);
  FunctionTotals totals{counters[0]};
  for (const uint64_t count : counters) {
    totals.max = std::max(totals.max, count);
    totals.total = saturating_add(totals.total, count);
  }
  return totals;
}

ProfileTotals totals_of(const Profile& profile) {
  ProfileTotals totals;
  const std::vector<uint8_t> ran = names_that_ran(profile);
  for (const Function& function : profile.functions) {
    const FunctionTotals own =
        ran[function.name] != 0 ? totals_of(profile, function) : FunctionTotals();
    totals.executed_functions += ran[function.name];
    if (profile.is_context_sensitive(function)) ++totals.context_sensitive_functions;
    totals.counters += function.counter_count;
    totals.total_count = saturating_add(totals.total_count, own.total);
    totals.max_count = std::max(totals.max_count, own.max);
    const Extras& extras = profile.extras[function.extras];
    totals.bitmap_bytes += extras.bitmap_size;
    for (const ValueKind kind : kValueKinds) totals.sites[kind] += extras.site_counts[kind];
  }
  return totals;
}

uint64_t total_of(std::span<const ValueCount> values) {
  uint64_t total = 0;
  for (const ValueCount& value : values) total = saturating_add(total, value.count);
  return total;
}

}  // namespace proflens
