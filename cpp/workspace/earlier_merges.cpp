#include "workspace/earlier_merges.hpp"

#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <bit>
#include <map>
#include <string_view>
#include <vector>

#include "instr/catalogue/reasons.hpp"

namespace proflens {
namespace {

using Digests = ankerl::unordered_dense::set<uint64_t>;
using Selection = std::vector<const InputAccount*>;

const std::vector<std::string>& ids_of(const InputAccount& input) {
  return input.outcome->metadata.binary_ids;
}

bool is_raw_run(const InputAccount& input) {
  return input.outcome->went_in() && input.outcome->info.format == Format::Raw;
}

/// How many different things a merge holds. An input that only repeats others adds none.
uint64_t variety_of(const Merged& merged) {
  const Profile& profile = merged.profile;
  uint64_t variety = profile.functions.size();
  for (const Function& function : profile.functions) {
    for (const uint8_t byte : profile.bitmap_of(function)) variety += std::popcount(byte);
    for (const ValueKind kind : kValueKinds) {
      for (const Site& site : profile.sites_of(function, kind))
        variety += profile.values_of(site).size();
    }
  }
  std::set<std::vector<uint64_t>> traces;
  for (const TemporalTrace& trace : profile.traces) traces.insert(trace.name_refs);
  std::set<std::string_view> ids;
  for (const InputAccount& input : merged.account.inputs)
    ids.insert(ids_of(input).begin(), ids_of(input).end());
  return variety + traces.size() + ids.size();
}

/// Those that were added. One with a build id that no other input has holds runs of its own, and
/// one that was given more weight than the rest is meant to count.
Selection merged_profiles_among(const std::set<InputId>& suspects, const Account& account) {
  std::map<std::string_view, uint64_t> holders;
  uint64_t usual_weight = UINT64_MAX;
  for (const InputAccount& input : account.inputs) {
    for (const std::string& id : ids_of(input)) ++holders[id];
    usual_weight = std::min(usual_weight, input.weight);
  }
  for (const InputAccount& input : account.inputs)
    usual_weight = std::max(usual_weight, is_raw_run(input) ? input.weight : 0);
  const auto is_shared = [&](const std::string& id) { return holders[id] > 1; };
  Selection merged;
  for (const InputAccount& input : account.inputs) {
    if (suspects.contains(input.id) && input.total_count > 0 && !is_raw_run(input) &&
        input.weight <= usual_weight && std::ranges::all_of(ids_of(input), is_shared))
      merged.push_back(&input);
  }
  return merged;
}

/// The digest that a merge of some inputs has, with that of its build ids and without. Two test
/// programs can have the same counts, and not every format has ids.
class MergeDigest {
 public:
  MergeDigest() = default;
  explicit MergeDigest(const InputAccount& input) { add(input); }

  void add(const InputAccount& input) {
    counts_ += input.counts_digest;
    for (const std::string& id : ids_of(input)) ids_ += holders_[id]++ == 0 ? hash(id) : 0;
  }
  void remove(const InputAccount& input) {
    counts_ -= input.counts_digest;
    for (const std::string& id : ids_of(input)) ids_ -= --holders_[id] == 0 ? hash(id) : 0;
  }
  uint64_t with_ids() const { return counts_ + ids_; }
  void enter_into(Digests& digests) const { digests.insert({counts_, with_ids()}); }

 private:
  static uint64_t hash(std::string_view id) {
    return ankerl::unordered_dense::hash<std::string_view>()(id);
  }

  uint64_t counts_ = 0;
  uint64_t ids_ = 0;
  std::map<std::string_view, uint64_t> holders_;
};

/// Of the sets of runs that people merge. In each folder: one run, all but one, and the first few
/// or all. Trying every set would take exponential time.
Digests merges_of_runs(const InputAccounts& inputs) {
  std::map<std::string_view, Selection> folders;
  for (const InputAccount& input : inputs) {
    if (!is_raw_run(input)) continue;
    const std::string_view path = input.name;
    for (size_t end = 0; end != path.npos; end = path.find_first_of("/\\", end + 1))
      folders[path.substr(0, end)].push_back(&input);
  }
  Digests merges;
  for (const auto& [folder, runs] : folders) {
    MergeDigest some;
    for (const InputAccount* run : runs) {
      MergeDigest(*run).enter_into(merges);
      some.add(*run);
      some.enter_into(merges);
    }
    for (const InputAccount* run : runs) {
      some.remove(*run);
      some.enter_into(merges);
      some.add(*run);
    }
  }
  return merges;
}

/// Finds the suspects that only repeat other inputs.
class RepeatSearch {
 public:
  RepeatSearch(const InputAccounts& inputs, Selection suspects, EarlierMerges::Purpose purpose)
      : inputs_(inputs),
        suspects_(std::move(suspects)),
        is_for_coverage_(purpose == EarlierMerges::Purpose::Coverage) {}

  std::set<InputId> run() && {
    const Digests of_runs = merges_of_runs(inputs_);
    leave_out_if(
        [&](const InputAccount& one) { return of_runs.contains(MergeDigest(one).with_ids()); });
    bool has_sum = false;
    while (const auto sum = find_sum_of_others()) {
      leave_out_if([&](const InputAccount& one) { return one.counts_digest == *sum; });
      has_sum = true;
    }
    // A sum shows that parts with equal counts are different runs.
    if (is_for_coverage_ && !has_sum) leave_out_copies();
    return std::move(repeats_);
  }

 private:
  void leave_out_if(const auto& is_repeat) {
    std::erase_if(suspects_, [&](const InputAccount* one) {
      return is_repeat(*one) && repeats_.insert(one->id).second;
    });
  }

  /// The inputs with one digest of counts.
  struct Alike {
    uint64_t inputs = 0;
    uint64_t total_count = 0;
    bool has_suspect = false;
  };
  using Tally = std::map<uint64_t, Alike>;

  /// Of all the others, or of all but one. Its own copies are not among those.
  std::optional<uint64_t> find_sum_of_others() const {
    Tally tally;
    uint64_t all = 0;
    for (const InputAccount& input : inputs_) {
      if (repeats_.contains(input.id)) continue;
      Alike& alike = tally[input.counts_digest];
      alike = {alike.inputs + 1, input.total_count};
      all += input.counts_digest;
    }
    for (const InputAccount* one : suspects_) tally[one->counts_digest].has_suspect = true;
    for (const auto& [digest, alike] : tally) {
      const uint64_t spare = all - digest * alike.inputs - digest;
      if (alike.has_suspect && (spare == 0 || (spare != digest && tally.contains(spare))) &&
          (is_for_coverage_ || is_beyond_chance(tally, digest, spare)))
        return digest;
    }
    return std::nullopt;
  }

  /// Shards that run one test once, twice and three times add up too, but are in proportion.
  static bool is_beyond_chance(const Tally& tally, uint64_t sum, uint64_t spare) {
    return std::ranges::any_of(tally, [&](const auto& entry) {
      const auto& [part, alike] = entry;
      return (part != spare || alike.inputs > 1) &&
             part * tally.at(sum).total_count != sum * alike.total_count;
    });
  }

  /// Of a profile with build ids and its copy without, the first stays.
  void leave_out_copies() {
    Digests kept;
    std::set<InputId> suspected;
    for (const InputAccount* one : suspects_) suspected.insert(one->id);
    for (const InputAccount& input : inputs_) {
      if (!suspected.contains(input.id) && !repeats_.contains(input.id))
        MergeDigest(input).enter_into(kept);
    }
    std::ranges::stable_partition(suspects_, [](const auto* one) { return !ids_of(*one).empty(); });
    leave_out_if([&](const InputAccount& one) {
      const MergeDigest digest(one);
      const bool is_copy = kept.contains(digest.with_ids());
      digest.enter_into(kept);
      return is_copy;
    });
  }

  const InputAccounts& inputs_;
  Selection suspects_;
  bool is_for_coverage_;
  std::set<InputId> repeats_;
};

void note(Reason reason, const Selection& files, Findings& findings) {
  if (files.empty()) return;
  Diagnostic said = Diagnostic(reason).with_private("file", files.front()->name);
  if (files.size() > 1) said.facts.push_back({"others", uint64_t{files.size() - 1}});
  findings.add(std::move(said));
}

}  // namespace

bool EarlierMerges::accept(Merged& merged) {
  if (suspects_.empty()) return true;
  const uint64_t variety = variety_of(merged);
  if (!variety_of_all_) {
    variety_of_all_ = variety;
    Selection suspects = merged_profiles_among(suspects_, merged.account);
    std::erase_if(suspects, [](const auto* one) { return one->outcome->metadata.has_memprof; });
    left_out_ = RepeatSearch(merged.account.inputs, std::move(suspects), purpose_).run();
    if (!left_out_.empty()) return false;
  } else if (variety < *variety_of_all_ && !left_out_.empty()) {
    left_out_.clear();
    return false;
  }
  add_notes(merged.account);
  return true;
}

void EarlierMerges::add_notes(Account& account) const {
  Selection repeats;
  for (const InputId input : left_out_) repeats.push_back(&account.input(input));
  note(InstrReason::EarlierMerge, repeats, account.findings);

  uint64_t of_runs = 0;
  for (const InputAccount& input : account.inputs)
    of_runs = saturating_add(of_runs, is_raw_run(input) ? input.total_count : 0);
  Selection doubtful = merged_profiles_among(suspects_, account);
  std::erase_if(doubtful, [&](const InputAccount* one) { return one->total_count > of_runs; });
  note(InstrReason::MergedBesideRuns, doubtful, account.findings);
}

}  // namespace proflens
