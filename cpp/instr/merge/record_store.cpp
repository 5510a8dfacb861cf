#include "instr/merge/record_store.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace proflens {

Shape shape_of(const Profile& profile, const Function& function) {
  const Extras& extras = profile.extras[function.extras];
  return {function.counter_count, extras.bitmap_size, extras.site_counts,
          profile.is_pseudo(function)};
}

void RecordStore::reserve(size_t records, size_t counters, size_t sites) {
  if (!sums_.functions.empty()) return;  // Only the first input's records are sure to be new.
  sums_.functions.reserve(records);
  sums_.counters.reserve(counters);
  sums_.extras.reserve(1 + std::min(records, sites));
  sums_.sites.reserve(sites);
  example_inputs_.reserve(records);
  tallies_.reserve(records);
}

RecordId RecordStore::add(NameId name, uint64_t hash, const Shape& shape) {
  sums_.counters.resize(sums_.counters.size() + shape.counters);
  Function& function = sums_.add_function(name, hash, shape.counters);
  if (shape.is_pseudo) sums_.counters[function.first_counter] = kPseudoWarm;
  if (shape.bitmap_size > 0) sums_.set_bitmap(function, std::vector<uint8_t>(shape.bitmap_size));
  sums_.set_sites(function, shape.sites);
  example_inputs_.push_back(UINT32_MAX);
  tallies_.emplace_back();
  return static_cast<RecordId>(sums_.functions.size() - 1);
}

RecordId RecordStore::find_or_add_further(NameId name, uint64_t hash, const Shape& shape) {
  const auto [entry, is_new] = further_records_.try_emplace({name, hash, shape});
  if (is_new) entry->second = add(name, hash, shape);
  return entry->second;
}

void RecordStore::add_bitmap(RecordId record, Bytes bitmap) {
  const size_t first = sums_.extras[sums_.functions[record].extras].first_bitmap_byte;
  for (size_t i = 0; i < bitmap.size(); ++i) sums_.bitmaps[first + i] |= bitmap[i];
}

std::vector<NameId> RecordStore::add_names(const NameTable& names) {
  sums_.names.reserve(names.size());
  std::vector<NameId> ids(names.size());
  constexpr NameId kLookAhead = 16;
  for (NameId id = 0; id < ids.size(); ++id) {
    if (id + kLookAhead < ids.size()) sums_.names.prefetch(names.ref(id + kLookAhead));
    ids[id] = sums_.names.intern(names.text(id), names.ref(id));
  }
  return ids;
}

std::vector<RecordId> RecordStore::add_functions(const Profile& profile, uint64_t weight,
                                                 const Respelling& respelling,
                                                 const WiderShapes& wider) {
  reserve(profile.functions.size(), profile.counters.size(), profile.sites.size());
  std::vector<NameId> names = add_names(profile.names);
  for (const auto& [from, to] : respelling) names[profile.names.find(from)] = sums_.names.find(to);
  std::vector<RecordId> records;
  records.reserve(profile.functions.size());
  for (const Function& function : profile.functions) {
    const auto widened = wider.find(static_cast<RecordId>(records.size()));
    const Shape shape = widened != wider.end() ? widened->second : shape_of(profile, function);
    const RecordId record = find_or_add(names[function.name], function.hash, shape);
    const auto counters = profile.counters_of(function);
    if (shape.is_pseudo) {
      // Markers are not counts: hot beats warm, and no weight applies.
      uint64_t* const kept = sums_.counters.data() + sums_.functions[record].first_counter;
      for (size_t i = 0; i < counters.size(); ++i) kept[i] = std::max(kept[i], counters[i]);
    } else {
      add_counters(record, weight, [&](uint32_t i) { return counters[i]; });
    }
    add_bitmap(record, profile.bitmap_of(function));
    records.push_back(record);
  }
  return records;
}

void RecordStore::add_profile(const Profile& profile, InputId input, uint64_t weight) {
  const std::vector<RecordId> records = add_functions(profile, weight);
  for (size_t index = 0; index < records.size(); ++index) {
    const Function& function = profile.functions[index];
    if (function.extras == 0) continue;
    size_t number = first_site(records[index], IndirectCall);
    for (const ValueKind kind : kValueKinds) {
      for (const Site& site : profile.sites_of(function, kind)) {
        for (const ValueCount value : profile.values_of(site))
          values_.add(number, kind, value, weight);
        ++number;
      }
    }
    values_.end_input();
  }
  note_input(input, records);
}

void RecordStore::count_inputs(std::span<const RecordId> records, uint32_t inputs) {
  ++passes_;
  for (const RecordId record : records) {
    InputTally& tally = tallies_[record];
    if (std::exchange(tally.last_pass, passes_) != passes_) tally.inputs += inputs;
  }
}

void RecordStore::note_input(InputId input, std::span<const RecordId> records) {
  count_inputs(records, 1);
  // A name can have several records here only if one of them is not its first.
  std::map<NameId, std::vector<RecordId>> with_several;
  std::vector<bool> may_have_several;
  if (!further_records_.empty()) {
    may_have_several.resize(first_records_.size());
    for (const RecordId record : records) {
      const NameId name = sums_.functions[record].name;
      if (first_records_[name] != record) may_have_several[name] = true;
    }
  }
  for (const RecordId record : records) {
    if (!may_have_several.empty() && may_have_several[sums_.functions[record].name]) {
      with_several[sums_.functions[record].name].push_back(record);
    } else {
      example_inputs_[record] = std::min(example_inputs_[record], input);
    }
  }
  for (const auto& [name, own] : with_several) {
    std::vector<uint64_t> hashes;
    for (const RecordId record : own) hashes.push_back(sums_.functions[record].hash);
    std::ranges::sort(hashes);
    hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
    const uint32_t example = hashes.size() == 1 ? input : input | kAmongOtherHashes;
    for (const RecordId record : own)
      example_inputs_[record] = std::min(example_inputs_[record], example);
    if (hashes.size() > 1) note_hash_set(name, std::move(hashes), input);
  }
}

void RecordStore::note_hash_set(NameId name, std::vector<uint64_t> hashes, InputId input) {
  InputId& first = hash_sets_[name].try_emplace(std::move(hashes), input).first->second;
  first = std::min(first, input);
}

void RecordStore::absorb(const RecordStore& other, const Respelling& respelling,
                         const WiderShapes& wider) {
  const Profile& theirs = other.sums_;
  const std::vector<RecordId> records = add_functions(theirs, 1, respelling, wider);
  std::vector<uint32_t> sites(theirs.sites.size());
  for (RecordId index = 0; index < records.size(); ++index) {
    const RecordId record = records[index];
    const uint32_t example = other.example_inputs_[index] | (wider.contains(index) ? kWidened : 0);
    example_inputs_[record] = std::min(example_inputs_[record], example);
    tallies_[record].inputs += other.tallies_[index].inputs;
    const Extras& extras = theirs.extras[theirs.functions[index].extras];
    size_t site = extras.first_site;
    for (const ValueKind kind : kValueKinds) {
      for (uint32_t i = 0; i < extras.site_counts[kind]; ++i)
        sites[site++] = static_cast<uint32_t>(first_site(record, kind) + i);
    }
  }
  values_.absorb(other.values_, sites, respelling);
  units_.absorb(other.units_, records);
  for (const auto& [name, sets] : other.hash_sets_) {
    for (const auto& [hashes, input] : sets) {
      note_hash_set(sums_.names.find(respelt(respelling, theirs.names.ref(name))), hashes, input);
    }
  }
}

uint64_t RecordStore::counts_of(RecordId record) const {
  const Function& function = sums_.functions[record];
  return sums_.is_pseudo(function) ? 0 : saturating_sum(sums_.counters_of(function));
}

void RecordStore::rank(std::span<RecordId> records) const {
  // The shape breaks a tie. It is a total order, so that the order of the inputs has no say.
  const auto key_of = [this](RecordId record) {
    const Function& function = sums_.functions[record];
    const Shape shape = shape_of(sums_, function);
    return std::pair(
        std::tuple(~function.hash, counts_of(record), shape.counters, shape.bitmap_size,
                   total_of(shape.sites), shape.sites, !shape.is_pseudo),
        record);
  };
  std::vector<decltype(key_of(0))> keys(records.size());
  std::ranges::transform(records, keys.begin(), key_of);
  std::ranges::sort(keys, std::greater());
  std::ranges::copy(std::views::values(keys), records.begin());
}

std::map<NameId, std::vector<RecordId>> RecordStore::contested_names() const {
  std::map<NameId, std::vector<RecordId>> contested;
  for (const auto& [key, record] : further_records_) {
    const NameId name = std::get<0>(key);
    contested.try_emplace(name, 1, first_records_[name]).first->second.push_back(record);
  }
  return contested;
}

HashSets RecordStore::hash_sets_of(NameId name, std::span<const RecordId> records) const {
  const auto found = hash_sets_.find(name);
  HashSets sets = found != hash_sets_.end() ? found->second : HashSets();
  for (const RecordId record : records) {
    if ((example_inputs_[record] & kAmongOtherHashes) != 0) continue;
    const InputId example = example_input_of(record);
    InputId& first = sets.try_emplace({sums_.functions[record].hash}, example).first->second;
    first = std::min(first, example);
  }
  return sets;
}

}  // namespace proflens
