#include "instr/merge/earlier_merges.hpp"

#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <functional>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "instr/catalogue/reasons.hpp"

namespace proflens {
namespace {

uint64_t weighted_digest(const InputAccount& input) {
  return input.weight * input.outcome->metadata.counts_digest;
}

/// Merged profiles by their weighted digests. One with a build id that no other input has holds
/// runs of its own, whatever its counts are.
std::map<uint64_t, std::vector<const InputAccount*>> suspects_among(const InputAccounts& inputs) {
  std::map<std::string_view, uint64_t> holders;
  for (const InputAccount& input : inputs) {
    for (const std::string& id : input.outcome->metadata.binary_ids) ++holders[id];
  }
  const auto is_shared = [&](const std::string& id) { return holders[id] > 1; };
  std::map<uint64_t, std::vector<const InputAccount*>> suspects;
  for (const InputAccount& input : inputs) {
    if (weighted_digest(input) != 0 &&
        std::ranges::all_of(input.outcome->metadata.binary_ids, is_shared))
      suspects[weighted_digest(input)].push_back(&input);
  }
  return suspects;
}

bool is_run(const InputAccount& input) {
  return input.outcome->went_in() && input.outcome->info.format == Format::Raw;
}

/// Shards that run one test once, twice and three times add up by chance. They have no such pair.
bool differs_in_proportions(const InputAccount& one, const InputAccount& other) {
  const uint64_t digest = other.outcome->metadata.counts_digest;
  return digest != 0 &&
         digest * one.total_count != one.outcome->metadata.counts_digest * other.total_count;
}

}  // namespace

uint64_t digest_of_counts(const Profile& profile) {
  const ankerl::unordered_dense::hash<uint64_t> mix;
  uint64_t digest = 0;
  for (const Function& function : profile.functions) {
    if (profile.is_pseudo(function)) continue;
    uint64_t place = profile.names.ref(function.name) + mix(function.hash);
    for (const uint64_t count : profile.counters_of(function)) digest += count * (mix(++place) | 1);
  }
  return digest;
}

std::set<InputId> find_earlier_merges(const InputAccounts& inputs, uint64_t digest_of_all) {
  auto suspects = suspects_among(inputs);
  uint64_t of_suspects = 0;
  for (const auto& [digest, alike] : suspects) of_suspects += digest * alike.size();
  const uint64_t of_rest = digest_of_all - of_suspects;
  const bool has_runs = std::ranges::any_of(inputs, is_run);

  std::set<InputId> repeated;
  const auto leave_out = [&](uint64_t digest) {
    const auto alike = suspects.extract(digest);
    for (const InputAccount* input : alike.mapped()) repeated.insert(input->id);
    of_suspects -= digest * alike.mapped().size();
  };
  // A merge of the runs.
  if (has_runs && suspects.contains(of_rest)) leave_out(of_rest);
  // A merge of all else that is here.
  const auto sum = std::ranges::find_if(suspects, [&](const auto& entry) {
    const auto& [digest, alike] = entry;
    return digest == of_rest + of_suspects - digest * alike.size() &&
           (has_runs ||
            std::ranges::any_of(inputs, std::bind_front(differs_in_proportions, *alike.front())));
  });
  if (sum != suspects.end()) leave_out(sum->first);
  // A merge for each run, or for each folder of runs.
  if (has_runs && of_suspects == of_rest) {
    while (!suspects.empty()) leave_out(suspects.begin()->first);
  }
  return repeated;
}

Diagnostic describe_earlier_merges(NameSamples files) {
  Diagnostic note =
      Diagnostic(InstrReason::EarlierMerge).with_private("file", std::move(files.first.front()));
  if (files.count > 1) note.facts.push_back({"others", files.count - 1});
  return note;
}

}  // namespace proflens
