#include "tests/support/model_merge.hpp"

#include <algorithm>
#include <map>

namespace proflens::testing {
namespace {

uint64_t add_product(uint64_t sum, uint64_t count, uint64_t weight, uint64_t bound) {
  return count > (bound - sum) / weight ? bound : sum + count * weight;
}

/// By value, and for an unknown target by its rank too.
using SiteSums = std::map<std::pair<uint64_t, size_t>, uint64_t>;

struct Sums {
  std::vector<uint64_t> counters;
  std::vector<uint8_t> bitmap;
  std::array<std::vector<SiteSums>, 3> sites;
};

/// Counters, bitmap bytes, sites in all and of each kind, and whether the counts are real.
using Standing = std::tuple<size_t, size_t, uint64_t, SiteCounts, bool>;

void add_record(const Profile& profile, const Function& function, uint64_t weight, Sums& sums) {
  sums.counters.resize(function.counter_count);
  for (size_t i = 0; i < sums.counters.size(); ++i) {
    const uint64_t count = profile.counters_of(function)[i];
    uint64_t& sum = sums.counters[i];
    sum = profile.is_pseudo(function) ? std::max(sum, count)
                                      : add_product(sum, count, weight, UINT64_MAX - 2);
  }
  sums.bitmap.resize(profile.bitmap_of(function).size());
  for (size_t i = 0; i < sums.bitmap.size(); ++i) sums.bitmap[i] |= profile.bitmap_of(function)[i];
  for (const ValueKind kind : kValueKinds) {
    const auto sites = profile.sites_of(function, kind);
    sums.sites[kind].resize(sites.size());
    for (size_t i = 0; i < sites.size(); ++i) {
      const auto seen = profile.values_of(sites[i]);
      std::vector<ValueCount> values(seen.begin(), seen.end());
      std::ranges::sort(values, std::greater(), &ValueCount::count);
      size_t unknown = 0;
      for (const auto [value, count] : values) {
        uint64_t& sum = sums.sites[kind][i][{value, value == 0 ? unknown++ : 0}];
        sum = add_product(sum, count, weight, UINT64_MAX);
      }
    }
  }
}

uint64_t total_in(const Standing& standing, const Sums& sums) {
  return std::get<bool>(standing) ? saturating_sum(sums.counters) : 0;
}

/// Adds `other`, unless both have a bitmap or sites of a kind, and in different sizes.
bool absorb(Sums& sums, const Sums& other, bool is_real) {
  const auto clash = [](const auto& a, const auto& b) {
    return !a.empty() && !b.empty() && a.size() != b.size();
  };
  const auto sites_clash = [&](ValueKind kind) {
    return clash(sums.sites[kind], other.sites[kind]);
  };
  if (clash(sums.bitmap, other.bitmap) || std::ranges::any_of(kValueKinds, sites_clash))
    return false;
  for (size_t i = 0; i < sums.counters.size(); ++i) {
    uint64_t& sum = sums.counters[i];
    sum = is_real ? add_product(sum, other.counters[i], 1, UINT64_MAX - 2)
                  : std::max(sum, other.counters[i]);
  }
  sums.bitmap.resize(std::max(sums.bitmap.size(), other.bitmap.size()));
  for (size_t i = 0; i < other.bitmap.size(); ++i) sums.bitmap[i] |= other.bitmap[i];
  for (const ValueKind kind : kValueKinds) {
    auto& sites = sums.sites[kind];
    sites.resize(std::max(sites.size(), other.sites[kind].size()));
    for (size_t i = 0; i < other.sites[kind].size(); ++i) {
      for (const auto& [key, count] : other.sites[kind][i])
        sites[i][key] = add_product(sites[i][key], count, 1, UINT64_MAX);
    }
  }
  return true;
}

/// Of the records with one kind of counters, that with the most counts takes in all that it can.
std::map<Standing, Sums> gathered(const std::map<Standing, Sums>& rivals) {
  std::vector<std::pair<Standing, Sums>> ranked(rivals.begin(), rivals.end());
  std::ranges::sort(ranked, std::greater(), [](const auto& rival) {
    const auto& [standing, sums] = rival;
    return std::tuple(total_in(standing, sums), sums.bitmap.size(), std::get<SiteCounts>(standing));
  });
  std::map<Standing, Sums> result;
  std::map<std::pair<size_t, bool>, Sums> leaders;
  for (const auto& [standing, sums] : ranked) {
    const bool is_real = std::get<bool>(standing);
    const auto [leader, is_new] = leaders.try_emplace({sums.counters.size(), is_real}, sums);
    if (!is_new && !absorb(leader->second, sums, is_real)) result[standing] = sums;
  }
  for (const auto& [kind_of_counters, sums] : leaders) {
    SiteCounts sites{};
    for (const ValueKind kind : kValueKinds)
      sites[kind] = static_cast<uint32_t>(sums.sites[kind].size());
    result[{sums.counters.size(), sums.bitmap.size(), total_of(sites), sites,
            kind_of_counters.second}] = sums;
  }
  return result;
}

void append(const std::string& name, uint64_t hash, Sums sums, uint32_t version, Profile& out) {
  out.counters.insert(out.counters.end(), sums.counters.begin(), sums.counters.end());
  Function& function =
      out.add_function(out.names.intern(name), hash, static_cast<uint32_t>(sums.counters.size()));
  if (version >= 11) out.set_bitmap(function, sums.bitmap);
  if (version < 12) sums.sites[VTable].clear();
  SiteCounts counts{};
  for (const ValueKind kind : kValueKinds) {
    counts[kind] = static_cast<uint32_t>(sums.sites[kind].size());
  }
  out.set_sites(function, counts);
  for (const ValueKind kind : kValueKinds) {
    for (uint32_t site = 0; site < counts[kind]; ++site) {
      std::vector<ValueCount> values;
      for (const auto& [key, count] : sums.sites[kind][site]) values.push_back({key.first, count});
      std::ranges::stable_sort(values, std::greater(), &ValueCount::count);
      for (const ValueCount value : values) out.add_value(function, kind, site, value);
    }
  }
}

}  // namespace

std::string model_merge(const Inputs& inputs, uint32_t version) {
  Profile out;
  std::map<std::pair<std::string, uint64_t>, std::map<Standing, Sums>> records;
  for (const Input& input : inputs) {
    const Examination file = examine_bytes(input.bytes);
    if (!file.profile) continue;
    const Profile& profile = *file.profile;
    for (const NameId vtable : profile.vtable_names) out.names.intern(profile.names.text(vtable));
    for (const Function& function : profile.functions) {
      const Extras& extras = profile.extras[function.extras];
      const Standing standing{function.counter_count, extras.bitmap_size,
                              total_of(extras.site_counts), extras.site_counts,
                              !profile.is_pseudo(function)};
      add_record(profile, function, input.weight,
                 records[{std::string(profile.name_of(function)), function.hash}][standing]);
    }
  }
  for (const auto& [key, shapes] : records) {
    const auto rivals = gathered(shapes);
    // The most counts win, and among equals the last standing.
    const auto counts_of = [](const auto& rival) {
      return std::pair(total_in(rival.first, rival.second), rival.first);
    };
    append(key.first, key.second, std::ranges::max_element(rivals, {}, counts_of)->second, version,
           out);
  }
  return dump(out);
}

}  // namespace proflens::testing
