#include "coverage/report/gates.hpp"

#include <fmt/format.h>

#include "coverage/report/reasons.hpp"

namespace proflens::coverage::report {

void judge(Report& report, const Gates& gates) {
  const auto check = [&](std::string_view what, Figure figure, std::optional<double> least) {
    // One division rounds as the reading of the minimum did, so 999 of 1000 is just 99.9.
    if (!least || fraction(100 * figure.covered, figure.count) >= *least) return;
    Diagnostic missed = figure.count == 0 ? Diagnostic(ReportReason::NothingToGate)
                                          : Diagnostic(ReportReason::CoverageTooLow)
                                                .with("percent", percent_of(figure))
                                                .with("covered", figure.covered)
                                                .with("count", figure.count);
    report.findings.add(
        std::move(missed).with("what", what).with("minimum", fmt::format("{}%", *least)));
  };
  if (report.functions_left_out > 0 && (gates.min_lines || gates.min_branches || gates.min_changed))
    report.findings.add(
        Diagnostic(ReportReason::GateInDoubt).with("functions", report.functions_left_out));
  check("lines", report.totals.lines, gates.min_lines);
  check("branches", report.totals.branches, gates.min_branches);
  // A change to the documentation has nothing to cover.
  if (report.patch && report.patch->lines.count > 0)
    check("changed lines", report.patch->lines, gates.min_changed);
}

}  // namespace proflens::coverage::report
