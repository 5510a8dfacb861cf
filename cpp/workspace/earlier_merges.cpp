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

bool is_raw_run(const InputAccount& input) {
  return input.outcome->went_in() && input.outcome->info.format == Format::Raw;
}

uint64_t test_vectors_in(const Profile& profile) {
  uint64_t vectors = 0;
  for (const Function& function : profile.functions) {
    for (const uint8_t byte : profile.bitmap_of(function)) vectors += std::popcount(byte);
  }
  return vectors;
}

/// Those that were added. One with a build id that no other input has holds runs of its own.
Selection merged_profiles_among(const std::set<InputId>& suspects, const Account& account) {
  std::map<std::string_view, uint64_t> holders;
  for (const InputAccount& input : account.inputs) {
    for (const std::string& id : input.outcome->metadata.binary_ids) ++holders[id];
  }
  const auto is_shared = [&](const std::string& id) { return holders[id] > 1; };
  Selection merged;
  for (const InputAccount& input : account.inputs) {
    if (suspects.contains(input.id) && input.total_count > 0 && !is_raw_run(input) &&
        std::ranges::all_of(input.outcome->metadata.binary_ids, is_shared))
      merged.push_back(&input);
  }
  return merged;
}

/// Of the sets of runs that people merge. In each folder: one run, all but one, and the first few
/// or all. Trying every set would take exponential time.
Digests sums_of_runs(const InputAccounts& inputs) {
  std::map<std::string_view, std::vector<uint64_t>> folders;
  for (const InputAccount& input : inputs) {
    if (!is_raw_run(input)) continue;
    const std::string_view path = input.name;
    for (size_t end = 0; end != path.npos; end = path.find_first_of("/\\", end + 1))
      folders[path.substr(0, end)].push_back(input.counts_digest);
  }
  Digests sums;
  for (const auto& [folder, runs] : folders) {
    uint64_t all = 0;
    for (const uint64_t run : runs) sums.insert(all += run);
    for (const uint64_t run : runs) sums.insert({run, all - run});
  }
  return sums;
}

/// Finds the suspects that only repeat other inputs.
class RepeatSearch {
 public:
  RepeatSearch(const InputAccounts& inputs, Selection suspects, EarlierMerges::Purpose purpose)
      : inputs_(inputs),
        suspects_(std::move(suspects)),
        is_for_coverage_(purpose == EarlierMerges::Purpose::Coverage) {}

  std::set<InputId> run() && {
    const Digests of_runs = sums_of_runs(inputs_);
    leave_out_if([&](const InputAccount& one) { return of_runs.contains(one.counts_digest); });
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

  /// How many of the inputs that are still in have each digest.
  std::map<uint64_t, uint64_t> tally() const {
    std::map<uint64_t, uint64_t> alike;
    for (const InputAccount& input : inputs_) {
      if (!repeats_.contains(input.id)) ++alike[input.counts_digest];
    }
    return alike;
  }

  /// Of all the others, or of all but one. Its own copies are not among those.
  std::optional<uint64_t> find_sum_of_others() const {
    const auto alike = tally();
    uint64_t all = 0;
    for (const auto& [digest, count] : alike) all += digest * count;
    for (const InputAccount* one : suspects_) {
      const uint64_t digest = one->counts_digest;
      const uint64_t rest = all - digest * alike.at(digest) - digest;
      if ((rest == 0 || (rest != digest && alike.contains(rest))) &&
          (is_for_coverage_ || is_beyond_chance(*one)))
        return digest;
    }
    return std::nullopt;
  }

  /// Shards that run one test once, twice and three times add up too, but are in proportion.
  bool is_beyond_chance(const InputAccount& sum) const {
    return std::ranges::any_of(inputs_, [&](const InputAccount& part) {
      return part.counts_digest * sum.total_count != sum.counts_digest * part.total_count;
    });
  }

  void leave_out_copies() {
    auto alike = tally();
    std::ranges::reverse(suspects_);
    leave_out_if([&](const InputAccount& one) { return --alike[one.counts_digest] > 0; });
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
  const uint64_t vectors = test_vectors_in(merged.profile);
  if (!vectors_of_all_) {
    vectors_of_all_ = vectors;
    Selection suspects = merged_profiles_among(suspects_, merged.account);
    std::erase_if(suspects, [](const auto* one) { return one->outcome->metadata.has_memprof; });
    left_out_ = RepeatSearch(merged.account.inputs, std::move(suspects), purpose_).run();
    if (!left_out_.empty()) return false;
  } else if (vectors < *vectors_of_all_ && !left_out_.empty()) {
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
