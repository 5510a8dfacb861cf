#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "heap/model/profile.hpp"
#include "sample/merge/merger.hpp"
#include "workspace/counter_merge.hpp"
#include "workspace/earlier_merges.hpp"
#include "workspace/inspection.hpp"

namespace proflens {

/// What a merge of any kind of profile is to do.
struct MergePlan {
  /// Those that both kinds have are taken from here: text, the consumer, the failure mode and the
  /// filters.
  MergeOptions options;
  sample::MergeOptions for_samples;
  /// The user has said that the inputs are sample profiles.
  bool expects_samples = false;
};

struct MergeResult {
  /// Its account is that of the whole merge, whatever the kind.
  Merged merged;
  std::optional<heap::Profile> heap;
  std::optional<sample::Output> samples;

  Account& account() { return merged.account; }
  /// Whether the output holds nothing.
  bool is_empty() const { return merged.account.output->functions == 0 && !heap; }
  /// The account must have an output.
  void write(Sink& out, const Threads& threads = kOneThread) const;
};

/// One try at a merge or conversion, whose inputs the host reads on one thread or on several. Each
/// goes to the merger of its kind.
class Merge {
 public:
  /// The options must have been checked, and `earlier` must last through all tries. The rest is as
  /// for a `CounterMerge`.
  Merge(const MergePlan& plan, EarlierMerges& earlier, size_t reading_threads = 1,
        const Threads& lent = kOneThread);

  /// `thread` is the caller's number among the reading threads.
  void add(const MergeInput& input, Bytes file, size_t thread = 0);
  /// For an input whose bytes the host could not hand over.
  void reject(const MergeInput& input, uint64_t size, Diagnostic why) {
    counters_.reject(input, size, std::move(why));
  }
  const MergePlan& plan() const { return plan_; }
  /// For the names that a salvage can borrow.
  CounterMerge& counters() { return counters_; }

  /// `set_aside` are the files that were found beside the inputs. Gives nothing if the host must
  /// try again, with the same inputs.
  std::optional<MergeResult> finish(std::vector<SetAsideFile> set_aside,
                                    const Threads& threads = kOneThread);

 private:
  /// Returns false, and rejects the input, if it has MemProf data that cannot be read.
  bool hold_memprof(const MergeInput& input, Bytes file);
  void add_samples(const MergeInput& input, Inspection file);
  void reject_inspected(const MergeInput& input, const Inspection& file, Diagnostic why);
  MergeResult finish_samples(std::vector<SetAsideFile> set_aside, const Threads& threads);

  MergePlan plan_;
  EarlierMerges& earlier_;
  CounterMerge counters_;
  /// For all that follows.
  std::mutex lock_;
  sample::Merger samples_;
  std::vector<InputAccount> sample_inputs_;
  /// Until it is known which inputs went in.
  std::map<InputId, heap::Profile> heaps_;
};

}  // namespace proflens
