#include "instr/merge/resolution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/diagnostics/wording.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/formats/value_block.hpp"
#include "instr/merge/hash_mismatches.hpp"
#include "instr/model/saturation.hpp"

namespace proflens {
namespace {

constexpr size_t kMostListed = 1000;

template <typename Entry>
void note(Tally<Entry>& tally, uint64_t count, Entry entry) {
  tally.count += count;
  if (tally.first.size() < kMostListed) tally.first.push_back(std::move(entry));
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
    store_.rank(records);
    std::vector<RecordId> kept;
    std::array<std::vector<uint64_t>, 2> hashes;
    for (std::span<const RecordId> rest = records; !rest.empty();) {
      const uint64_t hash = hash_of(rest.front());
      const std::span<const RecordId> rivals(
          rest.begin(), std::ranges::find_if(rest, [&](RecordId r) { return hash_of(r) != hash; }));
      rest = rest.subspan(rivals.size());
      kept.push_back(rivals.front());
      hashes[group_of(hash)].push_back(hash);
      double all_counts = 0;
      for (const RecordId record : rivals)
        all_counts += static_cast<double>(store_.counts_of(record));
      for (const RecordId record : rivals.subspan(1))
        report_dropped(rivals.front(), record, all_counts);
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
  size_t group_of(uint64_t hash) const { return is_ir_ && has_context_sensitive_bit(hash); }

  void report_dropped(RecordId kept, RecordId dropped, double all_counts) {
    const double share =
        all_counts > 0 ? static_cast<double>(store_.counts_of(dropped)) / all_counts : 0;
    const uint64_t inputs = store_.inputs_with(dropped);
    const std::string_view name = sums_.name_of(sums_.functions[kept]);
    const Difference ours = difference(shape(kept), shape(dropped));
    note(account_.dropped_records, 1,
         {excerpt(name), hash_of(dropped), shape(dropped).counters,
          store_.example_input_of(dropped), inputs, share});
    account_.findings.add(
        Diagnostic(InstrReason::RecordsDiffer)
            .reported_by_llvm_as(ours.llvm_error)
            .in_function(name)
            .with("hash", Hex{hash_of(kept)})
            .with("kept", ours.wording)
            .with("kept_counters", uint64_t{shape(kept).counters})
            .with_private("kept_file", file_name(store_.example_input_of(kept)))
            .with("dropped", difference(shape(dropped), shape(kept)).wording)
            .with("dropped_counters", uint64_t{shape(dropped).counters})
            .with("dropped_inputs", inputs)
            .with("dropped_share", fmt::format("{:.3g}%", 100 * share))
            .with_private("dropped_file", file_name(store_.example_input_of(dropped))));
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
  std::vector<ContestedName> contested(by_id.begin(), by_id.end());
  std::ranges::sort(contested, {},
                    [&](const auto& entry) { return store.names().text(entry.first); });
  judge_hashes(store, contested, (flags & flags::kIr) != 0, account);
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
    account.findings.add(Diagnostic(InstrReason::ValuesCut)
                             .with("sites", cut)
                             .with("bound", uint64_t{kMostValuesAtSite}));
  }
  report_saturation(profile, account);
  return profile;
}

}  // namespace proflens
