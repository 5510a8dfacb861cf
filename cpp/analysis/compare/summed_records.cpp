#include "analysis/compare/summed_records.hpp"

#include <algorithm>
#include <tuple>

namespace proflens {

SummedRecords::SummedRecords(const Profile& profile, std::optional<Layer> layer)
    : profile_(profile) {
  struct Key {
    uint64_t name_ref;
    uint64_t hash;
    uint32_t counters;
    uint32_t function;
    auto operator<=>(const Key&) const = default;
  };
  std::vector<Key> keys;
  for (uint32_t index = 0; index < profile.functions.size(); ++index) {
    const Function& function = profile.functions[index];
    if (layer && layer_of(profile, function) != layer) continue;
    keys.push_back(
        {profile.names.ref(function.name), function.hash, function.counter_count, index});
  }
  std::ranges::sort(keys);
  order_.reserve(keys.size());
  for (const Key& key : keys) order_.push_back(key.function);

  const auto identity = [](const Key& key) {
    return std::tie(key.name_ref, key.hash, key.counters);
  };
  records_.reserve(keys.size());
  for (size_t first = 0, end = 0; first < keys.size(); first = end) {
    while (end < keys.size() && identity(keys[end]) == identity(keys[first])) ++end;
    const std::span<const uint32_t> functions(&order_[first], end - first);
    const Function& only = profile.functions[functions.front()];
    std::span<const uint64_t> counters = profile.counters_of(only);
    if (functions.size() > 1 || profile.is_pseudo(only)) {
      std::vector<uint64_t>& sums = sums_.emplace_back(counters.size());
      for (const uint32_t index : functions) {
        const Function& function = profile.functions[index];
        if (profile.is_pseudo(function)) continue;
        std::ranges::transform(sums, profile.counters_of(function), sums.begin(), saturating_add);
      }
      counters = sums;
    }
    records_.push_back(
        {keys[first].name_ref, only.hash, saturating_sum(counters), counters, functions});
    total_ = saturating_add(total_, records_.back().total);
  }
}

std::span<const SummedRecord> SummedRecords::named(uint64_t name_ref) const {
  return std::ranges::equal_range(records_, name_ref, {}, &SummedRecord::name_ref);
}

}  // namespace proflens
