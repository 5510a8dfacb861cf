#include "workspace/run_set.hpp"

#include <algorithm>
#include <utility>

#include "coverage/mapping/profile_index.hpp"
#include "instr/merge/earlier_merges.hpp"
#include "workspace/counter_merge.hpp"
#include "workspace/repeated_merges.hpp"

namespace proflens {
namespace {

/// Whether each of its counts is at most that of the sums, so that it adds no code that ran.
bool is_contained_in(const GivenProfile& given, const coverage::ProfileIndex& sums) {
  Buffer buffer;
  const Result<Bytes> bytes = given.read(buffer);
  const auto profile =
      bytes ? examine(given.name, *bytes, {.check_health = false}).profile : std::nullopt;
  return profile && std::ranges::all_of(profile->functions, [&](const Function& function) {
           const auto* const sum = sums.find(profile->names.ref(function.name), function.hash);
           return sum != nullptr &&
                  std::ranges::equal(profile->counters_of(function),
                                     sums.profile().counters_of(*sum), std::less_equal());
         });
}

}  // namespace

RunSet::RunSet(std::vector<GivenProfile> profiles, MergeOptions options, const Threads& threads)
    : profiles_(std::move(profiles)), options_(std::move(options)), threads_(threads) {}

Merged RunSet::merge(const ProgramSet* programs) {
  const size_t runs =
      std::ranges::stable_partition(profiles_, std::not_fn(&GivenProfile::may_be_earlier_merge))
          .begin() -
      profiles_.begin();
  leave_out_repeated_merges(runs);
  const std::ranges::subrange merges(std::next(profiles_.begin(), static_cast<ptrdiff_t>(runs)),
                                     profiles_.end());
  if (runs == 0 || merges.empty()) return merge_own(profiles_.size(), programs);
  Merged merged = merge_own(runs, programs);
  const coverage::ProfileIndex sums(merged.profile);
  const auto repeated = std::ranges::remove_if(merges, [&](const GivenProfile& given) {
    if (!is_contained_in(given, sums)) return false;
    earlier_merges_.add(given.name);
    return true;
  });
  profiles_.erase(repeated.begin(), repeated.end());
  return profiles_.size() == runs ? std::move(merged) : merge_own(profiles_.size(), programs);
}

Findings RunSet::notes() const {
  Findings notes;
  if (earlier_merges_.count > 0) notes.add(describe_earlier_merges(earlier_merges_));
  return notes;
}

void RunSet::leave_out_repeated_merges(size_t first) {
  const auto is_repeated = find_repeated_merges(std::span(profiles_).subspan(first), threads_);
  for (size_t index = 0; GivenProfile& given : std::exchange(profiles_, {})) {
    if (index >= first && is_repeated[index - first]) {
      earlier_merges_.add(given.name);
    } else {
      profiles_.push_back(std::move(given));
    }
    ++index;
  }
}

Result<> RunSet::reread(const InputAccounts& inputs, CountsByOrigin& counts) const {
  Buffer buffer;
  for (const InputAccount& input : inputs) {
    if (!input.outcome->went_in()) continue;
    const Bytes bytes = TRY(profiles_[input.id].read(buffer));
    TRY(counts.add(bytes, options_.record_source));
  }
  return {};
}

Merged RunSet::merge_own(size_t count, const ProgramSet* programs) {
  Merged merged = merge_first(count);
  if (programs == nullptr) return merged;
  const size_t known = foreign_.size();
  for (const InputAccount& input : merged.account.inputs) {
    if (auto why = programs->why_foreign(input.outcome->metadata.binary_ids))
      foreign_.emplace(input.id, std::pair(input.size, *std::move(why)));
  }
  if (foreign_.size() == known) return merged;
  if (foreign_.size() == profiles_.size()) foreign_sums_ = std::move(merged.profile);
  return merge_first(count);
}

Merged RunSet::merge_first(size_t count) const {
  const size_t readers = std::clamp<size_t>(count, 1, threads_.count());
  CounterMerge merge(options_, readers, readers == 1 ? threads_ : kOneThread);
  std::vector<Buffer> buffers(threads_.count());
  const auto add = [&](size_t index, size_t thread) {
    const MergeInput input{static_cast<InputId>(index), profiles_[index].name, 1, count == 1};
    if (const auto found = foreign_.find(input.id); found != foreign_.end())
      return merge.reject(input, found->second.first, found->second.second);
    Result<Bytes> bytes = profiles_[index].read(buffers[thread]);
    bytes ? merge.add(input, *bytes, thread) : merge.reject(input, 0, std::move(bytes.error()));
  };
  threads_.share(count, add, {});
  buffers.clear();
  return merge.sum_up(threads_);
}

}  // namespace proflens
