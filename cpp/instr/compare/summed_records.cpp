#include "instr/compare/summed_records.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

namespace proflens {
namespace {

/// Has all that a record needs, since in the order of NameRefs the profile is out of cache.
struct Key {
  uint64_t name_ref;
  uint64_t hash;
  uint32_t counters;
  uint32_t function;
  uint64_t total;
  /// Null for a pseudo count.
  const uint64_t* first_counter;

  auto identity() const { return std::tie(name_ref, hash, counters); }
  bool operator<(const Key& other) const {
    return std::pair(identity(), function) < std::pair(other.identity(), other.function);
  }
};

/// NameRefs are spread evenly, so their top bits part the keys into runs that sort within the
/// cache.
std::vector<Key> sorted_keys(const Profile& profile, std::optional<Layer> layer) {
  const int bits =
      std::clamp(static_cast<int>(std::bit_width(profile.functions.size())) - 8, 1, 12);
  const auto run_of = [&](const Function& function) {
    return static_cast<size_t>(profile.names.ref(function.name) >> (64 - bits));
  };
  const auto is_wanted = [&](const Function& function) {
    return !layer || layer_of(profile, function) == layer;
  };
  std::vector<uint32_t> next(size_t{1} << bits);
  for (const Function& function : profile.functions) next[run_of(function)] += is_wanted(function);
  uint32_t count = 0;
  for (uint32_t& place : next) place = std::exchange(count, count + place);

  std::vector<Key> keys(count);
  for (uint32_t index = 0; index < profile.functions.size(); ++index) {
    const Function& function = profile.functions[index];
    if (!is_wanted(function)) continue;
    const auto counters = profile.counters_of(function);
    keys[next[run_of(function)]++] = {
        profile.names.ref(function.name), function.hash,
        function.counter_count,           index,
        saturating_sum(counters),         profile.is_pseudo(function) ? nullptr : counters.data()};
  }
  uint32_t start = 0;
  for (const uint32_t end : next)
    std::sort(keys.begin() + std::exchange(start, end), keys.begin() + end);
  return keys;
}

}  // namespace

SummedRecords::SummedRecords(const Profile& profile, std::optional<Layer> layer)
    : profile_(profile) {
  const std::vector<Key> keys = sorted_keys(profile, layer);
  order_.reserve(keys.size());
  for (const Key& key : keys) order_.push_back(key.function);

  records_.reserve(keys.size());
  for (size_t first = 0, end = 0; first < keys.size(); first = end) {
    const Key& key = keys[first];
    while (end < keys.size() && keys[end].identity() == key.identity()) ++end;
    SummedRecord record{key.name_ref, key.hash, key.total, {}, {&order_[first], end - first}};
    if (record.functions.size() == 1 && key.first_counter != nullptr) {
      record.counters = {key.first_counter, key.counters};
    } else {
      std::vector<uint64_t>& sums = sums_.emplace_back(key.counters);
      for (const Key& one : std::span(keys).subspan(first, end - first)) {
        if (one.first_counter == nullptr) continue;
        std::transform(sums.begin(), sums.end(), one.first_counter, sums.begin(), saturating_add);
      }
      record.counters = sums;
      record.total = saturating_sum(sums);
    }
    records_.push_back(record);
    total_ = saturating_add(total_, record.total);
  }
}

std::span<const SummedRecord> SummedRecords::named(uint64_t name_ref) const {
  return std::ranges::equal_range(records_, name_ref, {}, &SummedRecord::name_ref);
}

}  // namespace proflens
