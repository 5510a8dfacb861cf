#include "workspace/cross_check.hpp"

#include <utility>

#include "base/diagnostics/file_reasons.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/merge/odd_one_out.hpp"

namespace proflens {
namespace {

const std::string* saturated_function(const Diagnostic& diagnostic) {
  if (diagnostic.reason != InstrReason::CounterOverflow) return nullptr;
  return &std::get<std::string>(diagnostic.find_fact("function")->value);
}

/// The dry run drops such data to get on, where a merge would stop.
void predict_refusals(Account& account) {
  for (const InputAccount& input : account.inputs) {
    for (const Diagnostic& dropped : input.outcome->findings.kept()) {
      if (dropped.reason != InstrReason::UnmergeableDataDropped) continue;
      Diagnostic refusal(InstrReason::UnmergeableData);
      refusal.facts = dropped.facts;
      account.findings.add(std::move(refusal).with_private("file", input.name));
    }
  }
}

/// A run without counts is only a note among others, so long as some other has any.
void judge_idleness(const Profile& sums, Account& account) {
  const auto is_run = [](const InputAccount& input) {
    return input.outcome->went_in() && input.outcome->info.format == Format::Raw;
  };
  const auto has_counts = [](const InputAccount& input) { return input.total_count > 0; };
  if (std::ranges::none_of(account.inputs, is_run) ||
      std::ranges::any_of(account.inputs, has_counts))
    return;
  account.findings.add(sums.functions.empty()
                           ? Diagnostic(FileReason::NoFunctions)
                           : Diagnostic(InstrReason::NothingExecuted)
                                 .with("functions", uint64_t{sums.functions.size()})
                                 .with("counters", uint64_t{sums.counters.size()}));
}

}  // namespace

CrossCheck::CrossCheck(bool are_several, const raw::RecordSource* record_source)
    : are_several_(are_several),
      merger_({.drop_uniformity = true, .record_source = record_source}) {}

void CrossCheck::add(std::string_view name, Bytes bytes) {
  // A raw file has no saturated counts, and the merger decodes runs of one program only once.
  const auto signature = signature_of(bytes);
  if (!signature || signature->format != Format::Raw) return add(examine(name, bytes), bytes);
  merger_.add({inputs_++, name}, bytes);
}

void CrossCheck::add(const Examination& file, Bytes bytes) {
  if (!file.profile) return;
  for (const Diagnostic& diagnostic : file.findings.kept()) {
    if (const auto* const function = saturated_function(diagnostic)) saturated_.insert(*function);
  }
  merger_.add({inputs_++, file.name}, file.content_in(bytes));
}

Findings CrossCheck::finish() {
  Merged merged = merger_.sum_up();
  Account& account = merged.account;
  if (!account.findings.has(Code::MixedInstrumentation)) find_odd_ones_out(account);
  if (are_several_) {
    predict_refusals(account);
    judge_idleness(merged.profile, account);
  }
  const bool has_odd_version =
      std::ranges::count(account.findings.kept(), InstrReason::OddVersion, &Diagnostic::reason) > 0;
  return account.findings.rewritten([&](Diagnostic found) {
    const auto* const function = saturated_function(found);
    // Two compilers are one finding, and that of the odd ones out lists their files.
    const bool is_news = found.severity != Severity::Note &&
                         !(has_odd_version && found.code() == Code::CompilerMismatch) &&
                         (function == nullptr || !saturated_.contains(*function));
    return is_news ? std::optional(std::move(found)) : std::nullopt;
  });
}

}  // namespace proflens
