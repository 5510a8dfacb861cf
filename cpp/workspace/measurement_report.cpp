#include "workspace/measurement_report.hpp"

namespace proflens {

std::vector<json::FileDiagnostic> diagnostics_json(const Measurement& measurement) {
  std::vector<json::FileDiagnostic> all;
  const auto add = [&](const Findings& findings, const std::optional<std::string>& file) {
    for (const Diagnostic& found : findings.kept()) all.push_back({file, {diagnostic_json(found)}});
  };
  for (const InputAccount& input : measurement.account.inputs)
    add(input.outcome->findings, input.name);
  add(measurement.account.findings, std::nullopt);
  for (size_t index = 0; index < measurement.programs.size(); ++index)
    add(measurement.program_findings[index], measurement.programs[index].name);
  add(measurement.findings, std::nullopt);
  return all;
}

void write_diagnostics(const Measurement& measurement, DiagnosticPrinter& printer) {
  write_account(measurement.account, printer);
  for (size_t index = 0; index < measurement.programs.size(); ++index)
    printer.write_findings(measurement.program_findings[index], measurement.programs[index].name);
  printer.write_findings(measurement.findings, "");
}

}  // namespace proflens
