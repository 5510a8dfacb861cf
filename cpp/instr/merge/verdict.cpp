#include "instr/merge/verdict.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include "base/diagnostics/file_reasons.hpp"
#include "base/diagnostics/name_samples.hpp"
#include "instr/catalogue/reasons.hpp"

namespace proflens {
namespace {

std::vector<std::string> codes_of_rejections(const Account& account) {
  std::set<std::string_view> codes;
  for (const InputAccount& input : account.inputs) {
    if (input.outcome->status != InputStatus::Rejected) continue;
    codes.insert(entry_of(input.outcome->findings.first_error()->code()).id);
  }
  return {codes.begin(), codes.end()};
}

bool ran_out_of_memory(const InputAccount& input) {
  const Diagnostic* const error = input.outcome->findings.first_error();
  return error != nullptr && error->code() == Code::OutOfMemory;
}

bool is_missing(const InputAccount& input) {
  const Diagnostic* const error = input.outcome->findings.first_error();
  return error != nullptr && error->reason == FileReason::NoSuchFile;
}

void note_empty_runs(Account& account) {
  NameSamples empty;
  for (const InputAccount& input : account.inputs) {
    if (input.outcome->status == InputStatus::Empty) empty.add(input.name);
  }
  if (empty.count == 0 || empty.count == account.inputs.size()) return;
  account.findings.add(Diagnostic(InstrReason::EmptyRunsSkipped)
                           .with("empty", empty.count)
                           .with("inputs", uint64_t{account.inputs.size()})
                           .with_private("files", std::move(empty.first)));
}

}  // namespace

void judge_inputs(FailureMode mode, Account& account) {
  const uint64_t inputs = account.inputs.size();
  const uint64_t rejected = account.count(InputStatus::Rejected);
  const uint64_t empty = account.count(InputStatus::Empty);
  const auto about_inputs = [&](Reason reason) -> Diagnostic {
    Diagnostic about = Diagnostic(reason).with("inputs", inputs).with("rejected", rejected);
    if (empty > 0) about.facts.push_back({"empty", empty});
    return about;
  };
  if (const uint64_t unread = std::ranges::count_if(account.inputs, ran_out_of_memory);
      unread > 0) {
    account.findings.add(about_inputs(InstrReason::InputsOutOfMemory).with("unread", unread));
  } else if (const uint64_t missing = std::ranges::count_if(account.inputs, is_missing);
             missing > 0) {
    account.findings.add(about_inputs(InstrReason::InputsMissing).with("missing", missing));
  } else if (inputs == 0) {
    account.findings.add(*describe_set_aside(account.set_aside, false));
  } else if (rejected == 0) {
    if (empty == inputs) account.findings.add(about_inputs(InstrReason::OnlyEmptyInputs));
  } else if (rejected + empty == inputs) {
    Diagnostic nothing =
        about_inputs(InstrReason::NothingMerged).with("codes", codes_of_rejections(account));
    if (mode == FailureMode::Warn) {
      nothing.severity = Severity::Warning;
      account.findings.add(about_inputs(InstrReason::InputsLeftOut));
    }
    account.findings.add(std::move(nothing));
  } else {
    account.findings.add(about_inputs(mode == FailureMode::Any ? InstrReason::InputsRejected
                                                               : InstrReason::InputsLeftOut));
  }
  note_empty_runs(account);
  if (inputs > 0 && !account.set_aside.empty())
    account.findings.add(*describe_set_aside(account.set_aside, true));
}

void refuse_to_empty(const std::string& old_output, Account& account) {
  account.findings.add(
      Diagnostic(InstrReason::OutputWouldBeEmptied).with_private("file", old_output));
  account.output.reset();
}

}  // namespace proflens
