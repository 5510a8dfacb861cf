#include "workspace/baseline.hpp"

#include <algorithm>
#include <utility>

#include "coverage/reasons.hpp"
#include "coverage/report/reasons.hpp"

namespace proflens {

void quieten_baseline(Measurement& baseline, const Measurement& current) {
  bool has_changed = false;
  const auto quieten = [&](Findings& findings, const Findings& said) {
    findings = findings.rewritten([&](Diagnostic found) -> std::optional<Diagnostic> {
      if (found.severity == Severity::Note || std::ranges::count(said.kept(), found) > 0)
        return std::nullopt;
      // Such functions are left out of the comparison, as changed ones are.
      if (found.reason == CoverageReason::SharedRecord) return std::nullopt;
      if (found.code() != Code::StaleFunction || found.severity == Severity::Error) return found;
      has_changed = true;
      return std::nullopt;
    });
  };
  const size_t programs =
      std::min(baseline.program_findings.size(), current.program_findings.size());
  for (size_t index = 0; index < programs; ++index)
    quieten(baseline.program_findings[index], current.program_findings[index]);
  quieten(baseline.findings, current.findings);
  baseline.account.findings = baseline.account.findings.rewritten([](Diagnostic found) {
    return found.code() == Code::SetAside ? std::nullopt : std::optional(std::move(found));
  });
  if (has_changed) baseline.findings.add(Diagnostic(ReportReason::BaselineOfOtherBuild));
}

}  // namespace proflens
