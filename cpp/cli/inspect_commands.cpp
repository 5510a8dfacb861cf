#include <algorithm>
#include <deque>
#include <iterator>

#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "report/terminal.hpp"
#include "workspace/check.hpp"

namespace proflens::cli {

ExitStatus CheckCommand::run() const {
  std::deque<std::string> paths;
  for (const std::string& input : inputs) {
    std::vector<std::string> files = files_at(input);
    if (files.empty()) throw std::runtime_error("there is no file in the directory " + input);
    std::ranges::move(files, std::back_inserter(paths));
  }
  Output out("-");
  Check check({json, strict, out.wants_colour(), paths.size() == 1, reader, site, link_has_names},
              out.sink());
  Buffer buffer;
  for (; !paths.empty(); paths.pop_front()) {
    const Examination file = examine_input(paths.front(), buffer, {.reader = reader});
    check.add(file, file.size > 0 ? buffer.bytes() : Bytes());
    out.sink().flush();
  }
  const bool passed = check.finish();
  out.commit();
  return passed ? Fine : Fault;
}

ExitStatus ShowCommand::run() const {
  if (options.only != FunctionFilter::All && !json && !csv)
    throw UsageError("--only needs --json or --csv");
  Buffer buffer;
  const Examination file = examine_input(input, buffer, {.reader = reader, .empty_is_error = true});
  const bool failed = file.findings.reaches(Severity::Error);
  if (!json) {
    Output errors = Output::standard_error();
    TerminalReport(errors.sink(), errors.wants_colour())
        .write_findings(file, buffer.bytes(), Severity::Warning);
    errors.commit();
    if (failed) return Fault;
  }

  Output out(output);
  if (json) {
    write_show_json(file, options, out.sink());
  } else if (csv) {
    out.write_exact_text([&](Sink& sink) { write_show_csv(*file.profile, options, sink); });
  } else if (options.text) {
    out.write_exact_text([&](Sink& sink) { write_show(file, options, sink); });
  } else {
    write_show(file, options, out.sink());
  }
  out.commit();
  return failed ? Fault : Fine;
}

ExitStatus ExplainCommand::run() const {
  Output out("-");
  if (code.empty()) {
    write_code_list(out.sink());
  } else if (const CodeEntry* const entry = find_code(code)) {
    write_explanation(*entry, out.sink());
  } else {
    throw UsageError("there is no code \"" + code + "\": `proflens explain` lists them all");
  }
  out.commit();
  return Fine;
}

}  // namespace proflens::cli
