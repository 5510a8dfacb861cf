#include "workspace/run_set.hpp"

#include <algorithm>
#include <utility>

#include "workspace/counter_merge.hpp"

namespace proflens {
namespace {

std::set<InputId> suspects_in(const std::vector<GivenProfile>& profiles) {
  std::set<InputId> suspects;
  for (InputId id = 0; id < profiles.size(); ++id) {
    if (profiles[id].may_be_earlier_merge) suspects.insert(id);
  }
  return suspects;
}

}  // namespace

RunSet::RunSet(std::vector<GivenProfile> profiles, MergeOptions options, const Threads& threads)
    : profiles_(std::move(profiles)),
      options_(std::move(options)),
      threads_(threads),
      earlier_(suspects_in(profiles_), EarlierMerges::Purpose::Coverage) {}

Merged RunSet::merge(const ProgramSet* programs) {
  Merged merged = merge_own(programs);
  while (!earlier_.accept(merged)) {
    merged = {};  // To free its memory first.
    merged = try_merge();
  }
  return merged;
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

Merged RunSet::merge_own(const ProgramSet* programs) {
  Merged merged = try_merge();
  if (programs == nullptr) return merged;
  const size_t known = foreign_.size();
  for (const InputAccount& input : merged.account.inputs) {
    if (auto why = programs->why_foreign(input.outcome->metadata.binary_ids))
      foreign_.emplace(input.id, std::pair(input.size, *std::move(why)));
  }
  if (foreign_.size() == known) return merged;
  if (foreign_.size() == profiles_.size()) foreign_sums_ = std::move(merged.profile);
  return try_merge();
}

Merged RunSet::try_merge() const {
  const size_t count = profiles_.size();
  const size_t readers = std::clamp<size_t>(count, 1, threads_.count());
  CounterMerge merge(earlier_.for_next_try(options_), readers,
                     readers == 1 ? threads_ : kOneThread);
  std::vector<Buffer> buffers(threads_.count());
  const auto add = [&](size_t index, size_t thread) {
    const MergeInput input{static_cast<InputId>(index), profiles_[index].name, 1, count == 1};
    if (const auto found = foreign_.find(input.id); found != foreign_.end())
      return merge.reject(input, found->second.first, found->second.second);
    Result<Bytes> bytes = profiles_[index].read(buffers[thread]);
    if (!bytes) return merge.reject(input, 0, std::move(bytes.error()));
    earlier_.is_left_out(input.id) ? merge.leave_out(input, bytes->size())
                                   : merge.add(input, *bytes, thread);
  };
  threads_.share(count, add, {});
  buffers.clear();
  return merge.sum_up(threads_);
}

}  // namespace proflens
