#include "instr/explore/value_ranking.hpp"

#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <tuple>

#include "instr/explore/totals.hpp"

namespace proflens {

ValueRanking rank_values(const Profile& profile, Layer layer, ValueKind kind) {
  ValueRanking ranking;
  ankerl::unordered_dense::map<uint64_t, size_t> places;
  for (uint32_t index = 0; index < profile.functions.size(); ++index) {
    const Function& function = profile.functions[index];
    if (layer_of(profile, function) != layer) continue;
    const auto sites = profile.sites_of(function, kind);
    for (uint32_t number = 0; number < sites.size(); ++number) {
      const auto values = profile.values_of(sites[number]);
      const uint64_t total = total_of(values);
      if (total == 0) continue;
      ranking.total = saturating_add(ranking.total, total);
      ranking.sites.push_back({index, number, sites[number].value_count, total,
                               std::ranges::max(values, {}, &ValueCount::count)});
      for (const auto [value, count] : values) {
        const auto [place, is_new] = places.try_emplace(value, ranking.values.size());
        if (is_new) ranking.values.push_back({value, 0, 0});
        RankedValue& sum = ranking.values[place->second];
        sum.count = saturating_add(sum.count, count);
        ++sum.sites;
      }
    }
  }
  std::ranges::sort(ranking.sites, [](const RankedSite& a, const RankedSite& b) {
    return std::tie(b.total, a.function, a.number) < std::tie(a.total, b.function, b.number);
  });
  std::ranges::sort(ranking.values, [&](const RankedValue& a, const RankedValue& b) {
    return has_named_values(kind) && a.count != b.count ? a.count > b.count : a.value < b.value;
  });
  return ranking;
}

}  // namespace proflens
