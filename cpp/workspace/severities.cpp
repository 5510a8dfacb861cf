#include "workspace/severities.hpp"

#include "workspace/gate_reasons.hpp"

namespace proflens {

void Severities::apply(Findings& findings) const {
  if (allowed.empty() && denied.empty()) return;
  findings = findings.rewritten([&](Diagnostic found) {
    if (denied.contains(found.code())) {
      found.severity = Severity::Error;
    } else if (allowed.contains(found.code()) && found.severity == Severity::Warning) {
      found.severity = Severity::Note;
    }
    return found;
  });
}

void Severities::apply(Account& account) const {
  if (allowed.empty() && denied.empty()) return;
  std::set<std::string> found;
  const auto judge = [&](Findings& findings) {
    apply(findings);
    for (const Code code : denied) {
      if (findings.has(code)) found.emplace(entry_of(code).id);
    }
  };
  judge(account.findings);
  for (InputAccount& input : account.inputs) {
    if (input.outcome->findings.kept().empty()) continue;
    auto outcome = std::make_shared<InputOutcome>(*input.outcome);
    judge(outcome->findings);
    input.outcome = std::move(outcome);
  }
  if (found.empty() || !account.output) return;
  account.output.reset();
  account.findings.add(
      Diagnostic(GateReason::Denied).with("codes", std::vector(found.begin(), found.end())));
}

void Severities::apply(Measurement& measurement) const {
  // Its merge is written nowhere.
  measurement.account.output.reset();
  apply(measurement.account);
  apply(measurement.findings);
  for (size_t index = 0; index < measurement.programs.size(); ++index) {
    Findings& findings = measurement.program_findings[index];
    apply(findings);
    measurement.programs[index].status = status_json(findings);
    measurement.programs[index].findings.fields = findings_json(findings);
  }
}

}  // namespace proflens
