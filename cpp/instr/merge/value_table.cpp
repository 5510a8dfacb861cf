#include "instr/merge/value_table.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "instr/formats/value_block.hpp"

namespace proflens {

void ValueTable::add_unknown_targets() {
  // Unknown targets have no identity across inputs. Adding the largest to the largest, and so on,
  // keeps them apart and gives one result in any order of inputs.
  std::ranges::sort(unknown_counts_, std::greater());
  for (uint32_t rank = 0; rank < unknown_counts_.size(); ++rank) {
    add_to({0, static_cast<uint32_t>(unknown_site_), rank}, unknown_counts_[rank]);
  }
  unknown_counts_.clear();
}

void ValueTable::absorb(const ValueTable& other, const std::vector<uint32_t>& sites,
                        const Respelling& respelling) {
  for (const auto& [key, count] : other.counts_)
    add_to({respelt(respelling, key.value), sites[key.site], key.rank}, count);
}

uint64_t ValueTable::move_into(Profile& profile) {
  const auto entries = std::move(counts_).extract();
  for (const auto& entry : entries) ++profile.sites[entry.first.site].value_count;
  size_t first = 0;
  for (Site& site : profile.sites) {
    site.first_value = first;
    first += std::exchange(site.value_count, 0);
  }
  profile.values.resize(entries.size());
  for (const auto& [key, count] : entries) {
    Site& site = profile.sites[key.site];
    profile.values[site.first_value + site.value_count++] = {key.value, count};
  }

  uint64_t cut = 0;
  for (Site& site : profile.sites) {
    if (site.value_count < 2) continue;
    ValueCount* const values = profile.values.data() + site.first_value;
    std::sort(values, values + site.value_count, kWrittenOrder);
    if (site.value_count > kMostValuesAtSite) ++cut;
    site.value_count = std::min(site.value_count, kMostValuesAtSite);
  }
  return cut;
}

}  // namespace proflens
