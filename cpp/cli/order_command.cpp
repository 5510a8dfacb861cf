#include <string>

#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "cli/input_set.hpp"
#include "cli/output.hpp"
#include "instr/report/order.hpp"
#include "workspace/terminal_report.hpp"

namespace proflens::cli {

ExitStatus OrderCommand::run() const {
  check_output_is_not(input, output);
  Buffer buffer;
  Inspection file =
      inspect_input(sole_input(input), buffer, {.empty_is_error = true, .check_health = false});
  if (auto why = why_no_order(file)) file.findings.add(*std::move(why));
  Output errors = Output::standard_error();
  TerminalReport(errors.sink(), errors.wants_colour())
      .write_findings(file, buffer.bytes(), Severity::Warning);
  errors.commit();
  if (file.findings.reaches(Severity::Error)) return Fault;
  const size_t traces = file.profile->traces.size();
  if (test_traces > 0 && test_traces >= traces)
    throw UsageError("--num-test-traces must be less than the " + std::to_string(traces) +
                     " traces that the profile has");

  Output out(output);
  write_order(*file.profile, test_traces, out.sink());
  out.commit();
  return Fine;
}

}  // namespace proflens::cli
