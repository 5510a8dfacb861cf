#include "cli/measuring.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "cli/input.hpp"
#include "cli/program_file.hpp"
#include "coverage/reasons.hpp"
#include "instr/formats/signature.hpp"
#include "workspace/measuring.hpp"
#include "workspace/merge.hpp"

namespace proflens::cli {
namespace {

/// A folder often holds the merge of its runs beside them.
bool may_be_earlier_merge(const WeightedPath& file) {
  if (!file.is_found || file.path.ends_with(".profraw")) return false;
  const auto signature = signature_of(as_bytes(read_start(file.path, kLookedAtBytes)));
  return !signature || signature->format != Format::Raw;
}

/// Merges the profiles that belong to some programs. It finds out which do by merging them, so it
/// starts again if one did not.
class Runs {
 public:
  Runs(std::vector<WeightedPath> files, const MergeOptions& options, const Threads& threads)
      : files_(std::move(files)), options_(options), threads_(threads) {
    keep_pipes(files_);
  }

  /// Without programs, no profile is foreign.
  Merged merge(const ProgramSet* programs) {
    const auto merges = std::ranges::stable_partition(files_, std::not_fn(may_be_earlier_merge));
    const size_t runs = files_.size() - merges.size();
    if (runs == 0 || runs == files_.size()) return merge_own(files_.size(), programs);
    Merged merged = merge_own(runs, programs);
    const auto repeated = std::ranges::remove_if(merges, [&](const WeightedPath& file) {
      Buffer buffer;
      const auto profile = examine_input(file.path, buffer, {.check_health = false}).profile;
      if (!profile || !is_contained_in(*profile, merged.profile)) return false;
      notes_.add(Diagnostic(CoverageReason::EarlierMerge).with_private("file", file.path));
      return true;
    });
    files_.erase(repeated.begin(), repeated.end());
    return files_.size() == runs ? std::move(merged) : merge_own(files_.size(), programs);
  }

  const Findings& notes() const { return notes_; }

 private:
  Merged merge_own(size_t count, const ProgramSet* programs) {
    Merged merged = merge_first(count);
    if (programs == nullptr) return merged;
    const size_t known = foreign_.size();
    for (const InputAccount& input : merged.account.inputs) {
      if (auto why = programs->why_foreign(input.outcome->metadata.binary_ids))
        foreign_.emplace(input.id, std::pair(input.size, *std::move(why)));
    }
    return foreign_.size() == known ? std::move(merged) : merge_first(count);
  }

  Merged merge_first(size_t count) const {
    const size_t readers = std::clamp<size_t>(count, 1, threads_.count());
    Merge merge(options_, readers, readers == 1 ? threads_ : kOneThread);
    std::vector<Buffer> buffers(threads_.count());
    const auto add = [&](size_t index, size_t thread) {
      const MergeInput input{static_cast<InputId>(index), files_[index].path, 1, count == 1};
      if (const auto found = foreign_.find(input.id); found != foreign_.end())
        return merge.reject(input, found->second.first, found->second.second);
      Result<Bytes> bytes = read_input(files_[index], buffers[thread]);
      bytes ? merge.add(input, *bytes, thread) : merge.reject(input, 0, std::move(bytes.error()));
    };
    threads_.share(count, add, {});
    buffers.clear();
    return merge.sum_up(threads_);
  }

  std::vector<WeightedPath> files_;
  MergeOptions options_;
  const Threads& threads_;
  /// The size of each, and its error.
  std::map<InputId, std::pair<uint64_t, Diagnostic>> foreign_;
  Findings notes_;
};

}  // namespace

Measurement measure(const InputSet& inputs, const MeasureOptions& options, const Threads& threads) {
  ProgramSet programs;
  for (const auto& [path, is_found, size] : inputs.programs) {
    programs.add(path, is_found, [&path] { return std::make_unique<ProgramFile>(path); });
  }
  Runs runs(inputs.files, {.drop_memprof = true, .drop_uniformity = true}, threads);
  Merged merged = runs.merge(options.checks_build_ids ? &programs : nullptr);
  Measurement measurement =
      proflens::measure(std::move(programs), std::move(merged), inputs.set_aside, options, threads);
  measurement.findings.add_all(runs.notes());
  return measurement;
}

}  // namespace proflens::cli
