#include "workspace/counter_merge.hpp"

#include <algorithm>
#include <utility>

namespace proflens {

CounterMerge::CounterMerge(const MergeOptions& options, size_t reading_threads,
                           const Threads& lent) {
  while (mergers_.size() * kThreadsForEachMerger < reading_threads)
    mergers_.emplace_back(options, lent);
}

bool CounterMerge::lacks_names() { return std::ranges::any_of(mergers_, &Merger::lacks_names); }

Result<> CounterMerge::borrow_names(Bytes file) {
  for (Merger& merger : mergers_) TRY(merger.borrow_names(file));
  return {};
}

Merger& CounterMerge::join_mergers(const Threads& threads) {
  threads.share(mergers_.size(), [&](size_t index, size_t) { mergers_[index].settle(); }, {});
  for (; mergers_.size() > 1; mergers_.pop_back()) mergers_.front().absorb(mergers_.back());
  return mergers_.front();
}

Merged CounterMerge::sum_up(const Threads& threads) { return join_mergers(threads).sum_up(); }

Merged CounterMerge::finish(std::vector<SetAsideFile> set_aside, const Threads& threads) {
  return join_mergers(threads).finish(std::move(set_aside));
}

}  // namespace proflens
