#include "cli/compare_commands.hpp"

#include "cli/input.hpp"
#include "cli/input_set.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "instr/report/overlap.hpp"
#include "sample/report/overlap.hpp"
#include "workspace/comparison.hpp"
#include "workspace/diff_report.hpp"
#include "workspace/terminal_report.hpp"

namespace proflens::cli {
namespace {

struct Pair {
  Pair(const std::string& first_path, const std::string& second_path, bool is_quiet) {
    if (first_path == "-" && second_path == "-")
      throw UsageError("only one of the two can be standard input");
    Output errors = Output::standard_error();
    TerminalReport terminal(errors.sink(), errors.wants_colour());
    Buffer buffer;
    for (Inspection* const file : {&first, &second}) {
      const std::string& path = file == &first ? first_path : second_path;
      if (stands_for_several(path)) {
        *file = merge_folder(path, kExamineToCompare, terminal.printer());
        continue;
      }
      *file = inspect_input(sole_input(path), buffer, kExamineToCompare);
      if (!is_quiet) terminal.write_findings(*file, buffer.bytes(), Severity::Warning);
    }
    errors.commit();
  }

  bool has_error() const {
    return first.findings.reaches(Severity::Error) || second.findings.reaches(Severity::Error);
  }

  Inspection first;
  Inspection second;
};

}  // namespace

ExitStatus OverlapCommand::run() const {
  for (const std::string& input : {base, test}) check_output_is_not(input, output);
  const Pair files(base, test, false);
  if (files.has_error()) return Fault;
  if (const auto why = why_incomparable(files.first, files.second)) {
    Output errors = Output::standard_error();
    DiagnosticPrinter(errors.sink(), errors.wants_colour()).write_diagnostic(*why);
    errors.commit();
    return Fault;
  }
  OverlapOptions layered = options;
  layered.layer = context_sensitive ? Layer::ContextSensitive : Layer::Plain;
  Output out(output);
  if (files.first.samples) {
    sample::write_overlap({files.first.samples->profile, files.second.samples->profile}, base, test,
                          {options.function, options.value_cutoff, similarity_cutoff}, out.sink());
  } else {
    write_overlap(files.first, files.second, layered, out.sink());
  }
  out.commit();
  return Fine;
}

ExitStatus DiffCommand::run() const {
  const Pair files(before, after, json);
  if (context_sensitive && files.first.samples)
    throw UsageError("--cs is for instrumentation profiles: sample contexts are compared anyway");
  const Comparison comparison(
      files.first, files.second,
      {context_sensitive ? std::optional(Layer::ContextSensitive) : std::nullopt,
       {thresholds},
       max_stale});
  const DiffReport report{comparison, top, function, terminal_columns()};
  Output out("-");
  if (json) {
    report.write_json(out.sink());
  } else {
    report.write_text(out.wants_colour(), out.sink());
  }
  out.commit();
  return comparison.passed() ? Fine : Fault;
}

}  // namespace proflens::cli
