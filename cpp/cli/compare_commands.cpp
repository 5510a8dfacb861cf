#include "cli/compare_commands.hpp"

#include "cli/input.hpp"
#include "cli/output.hpp"
#include "instr/report/diff_report.hpp"
#include "instr/report/overlap.hpp"
#include "instr/report/terminal.hpp"
#include "workspace/comparison.hpp"

namespace proflens::cli {
namespace {

struct Pair {
  Pair(const std::string& first_path, const std::string& second_path, bool is_quiet) {
    if (first_path == "-" && second_path == "-")
      throw UsageError("only one of the two can be standard input");
    Output errors = Output::standard_error();
    TerminalReport terminal(errors.sink(), errors.wants_colour());
    Buffer buffer;
    for (Examination* const file : {&first, &second}) {
      *file = examine_input(file == &first ? first_path : second_path, buffer, kExamineToCompare);
      if (!is_quiet) terminal.write_findings(*file, buffer.bytes(), Severity::Warning);
    }
    errors.commit();
  }

  bool has_error() const {
    return first.findings.reaches(Severity::Error) || second.findings.reaches(Severity::Error);
  }

  Examination first;
  Examination second;
};

}  // namespace

ExitStatus OverlapCommand::run() const {
  for (const std::string& input : {base, test}) check_output_is_not(input, output);
  const Pair files(base, test, false);
  if (files.has_error()) return Fault;
  OverlapOptions layered = options;
  layered.layer = context_sensitive ? Layer::ContextSensitive : Layer::Plain;
  Output out(output);
  write_overlap(files.first, files.second, layered, out.sink());
  out.commit();
  return Fine;
}

ExitStatus DiffCommand::run() const {
  const Pair files(before, after, json);
  Output out("-");
  if (files.has_error()) {
    if (json) out.sink() << to_text(verdict_json(files.first, files.second, {})) << "\n";
    out.commit();
    return Fault;
  }
  const Profile& old = *files.first.profile;
  const Profile& young = *files.second.profile;
  const Diff diff(old, young,
                  context_sensitive ? Layer::ContextSensitive : layer_to_compare(old, young));
  const Findings verdict = judge(diff, thresholds);
  const DiffReport report{files.first, files.second, diff, verdict, top, function};
  json ? report.write_json(out.sink()) : report.write_text(out.wants_colour(), out.sink());
  out.commit();
  return verdict.reaches(Severity::Error) ? Fault : Fine;
}

}  // namespace proflens::cli
