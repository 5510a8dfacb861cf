#include "merge/resolution.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "bytes/compact_sort.hpp"
#include "diagnostics/wording.hpp"
#include "formats/value_block.hpp"
#include "profile/saturation.hpp"

namespace proflens {
namespace {

constexpr size_t kMostListed = 1000;

template <typename Entry>
void note(Tally<Entry>& tally, uint64_t count, Entry entry) {
  tally.count += count;
  if (tally.first.size() < kMostListed) tally.first.push_back(std::move(entry));
}

/// The larger wins. This is a total order, so staged merges choose as one merge does.
auto standing_of(const Shape& shape) {
  return std::tuple(shape.counters, shape.bitmap_size, total_of(shape.sites), shape.sites,
                    !shape.is_pseudo);
}

struct Difference {
  std::string wording;
  std::string_view llvm_error;
};

/// The first way in which `shape` differs from `other`.
Difference difference(const Shape& shape, const Shape& other) {
  if (shape.counters != other.counters)
    return {counted(shape.counters, "counter"), "count_mismatch"};
  if (shape.bitmap_size != other.bitmap_size) {
    return {counted(shape.bitmap_size, "bitmap byte"), "bitmap_mismatch"};
  }
  for (const ValueKind kind : kValueKinds) {
    if (shape.sites[kind] == other.sites[kind]) continue;
    constexpr std::array kSites = {"indirect call site", "memory operation site", "vtable site"};
    return {counted(shape.sites[kind], kSites[kind]), "value_site_count_mismatch"};
  }
  return {shape.is_pseudo ? "a pseudo count" : "real counts", "count_mismatch"};
}

class Resolver {
 public:
  Resolver(const RecordStore& store, uint64_t flags, Account& account)
      : store_(store), sums_(store.sums()), is_ir_((flags & flags::kIr) != 0), account_(account) {}

  /// Returns the records that stay, in the order of their hashes.
  std::vector<RecordId> settle(NameId name, std::vector<RecordId> records) {
    report_hash_mismatch(name, records);
    compact_sort(records, [&](RecordId a, RecordId b) {
      return std::pair(hash_of(a), standing_of(shape(b))) <
             std::pair(hash_of(b), standing_of(shape(a)));
    });
    std::vector<RecordId> kept;
    std::array<std::vector<uint64_t>, 2> hashes;
    for (const RecordId record : records) {
      if (!kept.empty() && hash_of(kept.back()) == hash_of(record)) {
        report_dropped(kept.back(), record);
      } else {
        kept.push_back(record);
        hashes[group_of(hash_of(record))].push_back(hash_of(record));
      }
    }
    for (std::vector<uint64_t>& group : hashes) {
      if (group.size() < 2) continue;
      note(account_.several_hashes, 1, {excerpt(sums_.names.text(name)), std::move(group)});
    }
    return kept;
  }

 private:
  uint64_t hash_of(RecordId record) const { return sums_.functions[record].hash; }
  Shape shape(RecordId record) const { return shape_of(sums_, sums_.functions[record]); }
  const std::string& file_name(InputId input) const { return account_.input(input).name; }
  /// Context-sensitive records are compared only with each other.
  size_t group_of(uint64_t hash) const {
    return is_ir_ && (hash >> kContextSensitiveHashBit & 1) != 0;
  }

  void report_dropped(RecordId kept, RecordId dropped) {
    const std::string_view name = sums_.name_of(sums_.functions[kept]);
    const Difference ours = difference(shape(kept), shape(dropped));
    note(account_.dropped_records, 1,
         {excerpt(name), hash_of(dropped), shape(dropped).counters, store_.witness_of(dropped)});
    account_.findings.add(Diagnostic(Reason::RecordsDiffer)
                              .reported_by_llvm_as(ours.llvm_error)
                              .in_function(name)
                              .with("hash", Hex{hash_of(kept)})
                              .with("kept", ours.wording)
                              .with("kept_counters", uint64_t{shape(kept).counters})
                              .with_private("kept_file", file_name(store_.witness_of(kept)))
                              .with("dropped", difference(shape(dropped), shape(kept)).wording)
                              .with("dropped_counters", uint64_t{shape(dropped).counters})
                              .with_private("dropped_file", file_name(store_.witness_of(dropped))));
  }

  void report_hash_mismatch(NameId name, std::span<const RecordId> records) {
    const HashSets sets = store_.hash_sets_of(name, records);
    for (const size_t group : {0, 1}) {
      std::vector<std::pair<InputId, std::vector<uint64_t>>> inputs;
      for (const auto& [all_hashes, input] : sets) {
        std::vector<uint64_t> hashes = all_hashes;
        // An unused inline function has the hash 0.
        std::erase_if(hashes, [&](uint64_t hash) { return hash == 0 || group_of(hash) != group; });
        if (!hashes.empty()) inputs.emplace_back(input, std::move(hashes));
      }
      std::ranges::sort(inputs);
      for (auto second = inputs.begin(); second != inputs.end(); ++second) {
        const auto first = std::find_if(inputs.begin(), second, [&](const auto& earlier) {
          return std::ranges::find_first_of(earlier.second, second->second) == earlier.second.end();
        });
        if (first == second) continue;
        account_.findings.add(Diagnostic(Reason::HashMismatch)
                                  .in_function(sums_.names.text(name))
                                  .with("first_hash", Hex{first->second.front()})
                                  .with_private("first_file", file_name(first->first))
                                  .with("second_hash", Hex{second->second.front()})
                                  .with_private("second_file", file_name(second->first)));
        return;
      }
    }
  }

  const RecordStore& store_;
  const Profile& sums_;
  bool is_ir_;
  Account& account_;
};

void report_saturation(const Profile& profile, Account& account) {
  for (const Saturation& found : find_saturation(profile)) {
    const std::string_view name = profile.name_of(*found.function);
    note(account.saturated, found.counts, {excerpt(name), found.function->hash, found.counts});
    account.findings.add(found.describe(profile));
  }
}

}  // namespace

Profile resolve(RecordStore& store, uint64_t flags, Account& account) {
  const auto by_id = store.contested_names();
  std::vector<std::pair<NameId, std::vector<RecordId>>> contested(by_id.begin(), by_id.end());
  std::ranges::sort(contested, {},
                    [&](const auto& entry) { return store.names().text(entry.first); });
  Resolver resolver(store, flags, account);
  std::vector<Function> settled;
  for (const auto& [name, records] : contested) {
    for (const RecordId record : resolver.settle(name, records)) {
      settled.push_back(store.sums().functions[record]);
    }
  }

  Profile profile = store.take_sums();
  profile.flags = flags;
  if (!contested.empty()) {
    std::vector<bool> is_contested(profile.names.size());
    for (const auto& entry : contested) is_contested[entry.first] = true;
    std::erase_if(profile.functions, [&](const Function& f) { return is_contested[f.name]; });
    profile.functions.insert(profile.functions.end(), settled.begin(), settled.end());
  }
  if (const uint64_t cut = store.values().move_into(profile); cut > 0) {
    account.findings.add(Diagnostic(Reason::ValuesCut)
                             .with("sites", cut)
                             .with("bound", uint64_t{kMostValuesAtSite}));
  }
  report_saturation(profile, account);
  return profile;
}

}  // namespace proflens
