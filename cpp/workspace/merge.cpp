#include "workspace/merge.hpp"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include "heap/formats/indexed.hpp"
#include "heap/reasons.hpp"
#include "instr/formats/indexed/writer.hpp"
#include "instr/merge/verdict.hpp"
#include "sample/merge/digest.hpp"
#include "sample/model/kinds.hpp"
#include "sample/reasons.hpp"
#include "workspace/merge_memprof.hpp"
#include "workspace/roles.hpp"

namespace proflens {
namespace {

sample::MergeOptions sample_options_of(const MergePlan& plan) {
  sample::MergeOptions options = plan.for_samples;
  if (plan.options.text) options.encoding = sample::Encoding::Text;
  options.consumer = plan.options.consumer;
  options.function = plan.options.function;
  options.no_function = plan.options.no_function;
  return options;
}

/// No sampler leaves an empty file behind, as a program that is killed does with its raw one.
void reject_empty_inputs(InputAccounts& inputs) {
  auto rejected = std::make_shared<InputOutcome>();
  rejected->findings.add(Diagnostic(SampleReason::Empty));
  for (InputAccount& input : inputs) {
    if (input.outcome->status == InputStatus::Empty && !input.name.ends_with(".profraw"))
      input.outcome = rejected;
  }
}

}  // namespace

void MergeResult::write(Sink& out, const Threads& threads) const {
  if (samples) return samples->write(out);
  if (!heap) return merged.write(out, threads);
  indexed::write(merged.profile, merged.account.output->version, out, threads,
                 [&](uint64_t offset) { return heap::write_indexed(*heap, offset); });
}

Merge::Merge(const MergePlan& plan, EarlierMerges& earlier, size_t reading_threads,
             const Threads& lent)
    : plan_(plan),
      earlier_(earlier),
      counters_(earlier.for_next_try(plan.options), reading_threads, lent),
      samples_(sample_options_of(plan)) {}

void Merge::add(const MergeInput& input, Bytes file, size_t thread) {
  if (earlier_.is_left_out(input.id)) return counters_.leave_out(input, file.size());
  const Kind kind = kind_of_input(input.name, file);
  if (kind == Kind::SampleProfile) return add_samples(input, inspect(input.name, file));
  if (kind == Kind::HeapProfile)
    return reject_inspected(input, inspect(input.name, file), Diagnostic(HeapReason::RawNotMerged));
  if (plan_.options.drop_memprof || hold_memprof(input, file)) counters_.add(input, file, thread);
}

void Merge::reject_inspected(const MergeInput& input, const Inspection& file, Diagnostic why) {
  counters_.reject(input, file.size, std::move(why), file.info);
}

bool Merge::hold_memprof(const MergeInput& input, Bytes file) {
  if (!announces_memprof(file)) return true;
  Inspection inspected = inspect(input.name, file, {.check_health = false});
  if (inspected.heap) {
    const std::scoped_lock holding(lock_);
    heaps_.emplace(input.id, *std::move(inspected.heap));
  } else if (inspected.profile && inspected.profile->memprof) {
    reject_inspected(input, inspected, *inspected.findings.first_error());
    return false;
  }
  return true;
}

void Merge::add_samples(const MergeInput& input, Inspection file) {
  if (const Diagnostic* const error = file.findings.first_error())
    return reject_inspected(input, file, *error);
  InputOutcome outcome{InputStatus::Merged, file.info, file.findings};
  outcome.metadata.functions = file.samples->profile.functions.size();
  uint64_t total = 0;
  for (const sample::Function& function : file.samples->profile.functions)
    total = saturating_add(total, function.total());
  const uint64_t digest = sample::digest_of_totals(file.samples->profile);

  const std::scoped_lock adding(lock_);
  sample_inputs_.push_back({input.id, file.name, file.size, input.weight, total, digest,
                            std::make_shared<InputOutcome>(std::move(outcome))});
  samples_.add(input.id, input.name, *std::move(file.samples), input.weight);
}

MergeResult Merge::finish_samples(std::vector<SetAsideFile> set_aside, const Threads& threads) {
  MergeResult result;
  Account& account = result.account();
  account.inputs = counters_.sum_up(threads).account.inputs;
  account.set_aside = std::move(set_aside);
  reject_empty_inputs(account.inputs);

  std::ranges::sort(sample_inputs_, {}, &InputAccount::id);
  const auto counted = std::ranges::find_if(
      account.inputs, [](const InputAccount& input) { return input.outcome->went_in(); });
  if (counted != account.inputs.end()) {
    account.findings.add(
        sample_inputs_.empty()
            ? Diagnostic(SampleReason::NotSamples).with_private("file", counted->name)
            : sample::mixed_kinds(
                  {"samples", sample_inputs_[0].name},
                  {heaps_.contains(counted->id) ? "MemProf data" : "instrumentation counters",
                   counted->name}));
  }
  account.inputs.insert(account.inputs.end(), sample_inputs_.begin(), sample_inputs_.end());
  std::ranges::sort(account.inputs, {}, &InputAccount::id);
  judge_inputs(plan_.options.failure_mode, account);
  if (!account.findings.reaches(Severity::Error))
    result.samples = samples_.finish(account.findings);
  if (const auto& output = result.samples) {
    account.output = {output->format(), output->version(), output->profile.functions.size(),
                      output->functions_left_out, output->readers()};
  }
  return result;
}

std::optional<MergeResult> Merge::finish(std::vector<SetAsideFile> set_aside,
                                         const Threads& threads) {
  const bool is_of_samples = plan_.expects_samples || !sample_inputs_.empty();
  MergeResult result = is_of_samples ? finish_samples(std::move(set_aside), threads)
                                     : MergeResult{counters_.finish(std::move(set_aside), threads)};
  if (!earlier_.accept(result.merged)) return std::nullopt;
  if (!is_of_samples) carry_memprof(std::move(heaps_), plan_.options, result);
  return result;
}

}  // namespace proflens
