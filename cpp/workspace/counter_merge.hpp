#pragma once

#include <deque>

#include "instr/merge/merger.hpp"

namespace proflens {

/// One merge of instrumentation profiles, whose inputs the host reads on one thread or on several.
class CounterMerge {
 public:
  /// A quarter to a third of the work on a run is done under its merger's lock, so more would
  /// queue.
  static constexpr size_t kThreadsForEachMerger = 4;

  /// The options must have been checked. Each merger may use the `lent` threads for a large step.
  explicit CounterMerge(const MergeOptions& options, size_t reading_threads = 1,
                        const Threads& lent = kOneThread);

  /// `thread` is the caller's number among the reading threads.
  void add(const MergeInput& input, Bytes file, size_t thread = 0) {
    mergers_[thread / kThreadsForEachMerger].add(input, file);
  }
  /// For an input that the caller has found fault with.
  void reject(const MergeInput& input, uint64_t size, Diagnostic why, FileInfo info = {}) {
    mergers_.front().reject(input, size, std::move(why), std::move(info));
  }
  /// For an earlier merge of the other inputs.
  void leave_out(const MergeInput& input, uint64_t size) {
    mergers_.front().leave_out(input, size);
  }
  /// Whether a salvaged input has functions that some other file's names could save.
  bool lacks_names();
  /// Takes a file's names for such functions, and none of its counts.
  Result<> borrow_names(Bytes file);
  /// Ends the merge with the plain sums, for a use that writes no profile.
  Merged sum_up(const Threads& threads = kOneThread);
  /// `set_aside` are the files that were found beside the inputs.
  Merged finish(std::vector<SetAsideFile> set_aside, const Threads& threads = kOneThread);

 private:
  Merger& join_mergers(const Threads& threads);

  std::deque<Merger> mergers_;
};

}  // namespace proflens
