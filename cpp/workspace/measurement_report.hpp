#pragma once

#include "base/diagnostics/printer.hpp"
#include "instr/report/account.hpp"
#include "workspace/measurement.hpp"

namespace proflens {
namespace json {

/// A diagnostic, with the program or profile that it is about.
struct FileDiagnostic {
  std::optional<std::string> file;
  Spliced<Diagnostic> diagnostic;
  JSON_FIELDS(FileDiagnostic, file, diagnostic)
};

}  // namespace json

/// All that there is to say about the profiles, the programs, and both together.
std::vector<json::FileDiagnostic> diagnostics_json(const Measurement& measurement);
void write_diagnostics(const Measurement& measurement, DiagnosticPrinter& printer);

}  // namespace proflens
