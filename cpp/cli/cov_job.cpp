#include "cli/cov_job.hpp"

#include "base/escape.hpp"
#include "cli/file_status.hpp"
#include "cli/measuring.hpp"
#include "workspace/measurement_report.hpp"

namespace proflens::cli {
namespace {

Measurement measure_inputs(const CovCommand& command, const Threads& threads) {
  std::vector<std::string> programs = command.objects;
  if (!command.positionals.empty()) programs.insert(programs.begin(), command.positionals.front());
  if (programs.empty()) throw UsageError("name a program, first or with -object");
  if (command.architectures.size() > 1 && command.architectures.size() != programs.size())
    throw UsageError("give -arch once, or once for each program");
  if (command.profiles.empty() != command.is_profile_empty)
    throw UsageError("give either -instr-profile or -empty-profile");
  std::vector<WeightedPath> profiles;
  profiles.reserve(command.profiles.size());
  for (const std::string& path : command.profiles) profiles.push_back({path});
  InputSet inputs = without_other_profiles(gather_inputs(std::move(profiles), {"-"}));
  for (const std::string& path : programs)
    inputs.programs.push_back({.path = path, .size = status_of(path).size});
  MeasureOptions options{.architectures = command.architectures,
                         .checks_build_ids = command.checks_build_ids,
                         .is_as_llvm_cov = true,
                         .needs_profile = !command.is_profile_empty,
                         .needs_decisions = command.format != "lcov"};
  if (!command.compilation_dir.empty()) options.compilation_dir = command.compilation_dir;
  return measure(inputs, options, threads);
}

}  // namespace

CovJob::CovJob(const CovCommand& command)
    : command_(command),
      sources_(command),
      threads_(thread_count(command.threads)),
      measurement_(measure_inputs(command, threads_)) {
  Output errors = Output::standard_error();
  DiagnosticPrinter printer(errors.sink(), errors.wants_colour());
  write_diagnostics(measurement_, printer);
  errors.commit();
  for (const std::string& path : sources_.absent()) warn(path + ": there is no such source");
  if (coverage() == nullptr) return;
  named_files_ = sources_.named_in(*coverage());
  if (sources_.names_any() && named_files_.empty())
    warn(
        "the mappings have none of the named sources: if these have moved, give -path-equivalence");
}

std::vector<coverage::FileIndex> CovJob::files() const {
  return named_files_.empty() ? sources_.all_in(*coverage()) : named_files_;
}

coverage::llvm_cov::Style CovJob::style_for(const Output& out) const {
  return {.has_colour = command_.colour.value_or(out.wants_colour()),
          .escapes = out.is_terminal(),
          .demangles = !command_.demangler.empty()};
}

void warn(const std::string& message) {
  Output errors = Output::standard_error();
  errors.sink() << "warning: " << escaped(message) << "\n";
  errors.commit();
}

}  // namespace proflens::cli
