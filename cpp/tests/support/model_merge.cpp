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

/// A part that it lacks has the largest size among the records with the same kind of counters.
Standing standing_of(const Profile& profile, const Function& function,
                     const std::vector<std::pair<Profile, uint64_t>>& all) {
  const Extras& own = profile.extras[function.extras];
  Extras filled = own;
  for (const auto& [other, weight] : all) {
    for (const Function& rival : other.functions) {
      if (rival.hash != function.hash || rival.counter_count != function.counter_count ||
          other.name_of(rival) != profile.name_of(function) ||
          other.is_pseudo(rival) != profile.is_pseudo(function))
        continue;
      const Extras& theirs = other.extras[rival.extras];
      if (own.bitmap_size == 0)
        filled.bitmap_size = std::max(filled.bitmap_size, theirs.bitmap_size);
      for (const ValueKind kind : kValueKinds) {
        if (own.site_counts[kind] == 0)
          filled.site_counts[kind] = std::max(filled.site_counts[kind], theirs.site_counts[kind]);
      }
    }
  }
  return {function.counter_count, filled.bitmap_size, total_of(filled.site_counts),
          filled.site_counts, !profile.is_pseudo(function)};
}

void add_record(const Profile& profile, const Function& function, uint64_t weight,
                const Standing& standing, Sums& sums) {
  sums.counters.resize(function.counter_count);
  for (size_t i = 0; i < sums.counters.size(); ++i) {
    const uint64_t count = profile.counters_of(function)[i];
    uint64_t& sum = sums.counters[i];
    sum = profile.is_pseudo(function) ? std::max(sum, count)
                                      : add_product(sum, count, weight, UINT64_MAX - 2);
  }
  sums.bitmap.resize(std::get<1>(standing));
  for (size_t i = 0; i < profile.bitmap_of(function).size(); ++i)
    sums.bitmap[i] |= profile.bitmap_of(function)[i];
  for (const ValueKind kind : kValueKinds) {
    const auto sites = profile.sites_of(function, kind);
    sums.sites[kind].resize(std::get<SiteCounts>(standing)[kind]);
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
  std::vector<std::pair<Profile, uint64_t>> profiles;
  for (const Input& input : inputs) {
    if (auto profile = examine_bytes(input.bytes).profile)
      profiles.emplace_back(*std::move(profile), input.weight);
  }
  for (const auto& [profile, weight] : profiles) {
    for (const NameId vtable : profile.vtable_names) out.names.intern(profile.names.text(vtable));
    for (const Function& function : profile.functions) {
      const Standing standing = standing_of(profile, function, profiles);
      add_record(profile, function, weight, standing,
                 records[{std::string(profile.name_of(function)), function.hash}][standing]);
    }
  }
  for (const auto& [key, rivals] : records) {
    // The most counts win, and among equals the last standing.
    const auto counts_of = [](const auto& rival) {
      return std::pair(std::get<bool>(rival.first) ? saturating_sum(rival.second.counters) : 0,
                       rival.first);
    };
    append(key.first, key.second, std::ranges::max_element(rivals, {}, counts_of)->second, version,
           out);
  }
  return dump(out);
}

}  // namespace proflens::testing
