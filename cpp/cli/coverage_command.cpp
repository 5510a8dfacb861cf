#include "cli/coverage_command.hpp"

#include <algorithm>
#include <filesystem>

#include "base/diagnostics/wording.hpp"
#include "base/json/writer.hpp"
#include "cli/archives/unpacker.hpp"
#include "cli/file_status.hpp"
#include "cli/html_folder.hpp"
#include "cli/input.hpp"
#include "cli/measuring.hpp"
#include "cli/output.hpp"
#include "cli/patterns.hpp"
#include "cli/source_files.hpp"
#include "cli/system_threads.hpp"
#include "coverage/report/changes.hpp"
#include "coverage/report/formats.hpp"
#include "workspace/baseline.hpp"
#include "workspace/coverage_report.hpp"
#include "workspace/roles.hpp"

namespace proflens::cli {
namespace {

using namespace coverage::report;

/// The output is no input, even if it lies among them. But a program or a profile in its place was
/// surely meant as one.
void check_output(const CoverageCommand& command) {
  const std::string& output = command.output;
  if (command.format == "html" && descriptor_named_by(output))
    throw UsageError("--format html needs a folder: name one with -o");
  for (const std::string& input : command.inputs) check_output_is_not(input, output);
  for (const auto& input : {command.patch, command.baseline}) {
    if (input) check_output_is_not(*input, output);
  }
  const FileStatus status = status_of(output);
  if (descriptor_named_by(output) || status.kind != FileStatus::Regular) return;
  const std::string start = read_looked_at(output);
  if (has_profile_extension(output) || role_of("", as_bytes(start), true) != Role::SetAside)
    throw UsageError("the output would replace the program or profile " + output);
}

void check_sources(const std::string& sources, const std::string& output) {
  const FileStatus::Kind kind = status_of(sources).kind;
  if (kind == FileStatus::Directory) return;
  if (wrapping_of(sources) != Wrapping::Archive) {
    throw UsageError("--sources: there is no directory \"" + sources + "\"" +
                     (kind == FileStatus::Regular
                          ? ", and the file is no archive that this command can open"
                          : ""));
  }
  check_output_is_not(sources, output);
  Unpacker().unpack(sources);
  Buffer buffer;
  if (const auto start = read_range(sources, {}, buffer); !start)
    throw std::runtime_error("--sources " + sources + ": " + message_of(start.error()));
}

void check_usage(const CoverageCommand& command) {
  if (command.gates.min_changed && !command.patch) throw UsageError("--min-changed needs --diff");
  if (command.embeds_sources && command.format != "json")
    throw UsageError("--embed-sources needs --format json");
  if (std::ranges::count(command.inputs, "-") + (command.patch == "-" ? 1 : 0) +
          (command.baseline == "-" ? 1 : 0) >
      1) {
    throw UsageError("only one input can be standard input");
  }
  if (command.sources) check_sources(*command.sources, command.output);
  check_output(command);
}

/// Whether the patch's path and the source are two files of one tree.
bool are_two_files(const std::string& folder, const std::string& path, const Source& source) {
  namespace fs = std::filesystem;
  std::error_code absent;
  const fs::path root = fs::canonical(folder, absent);
  const fs::path own = fs::canonical(source.location, absent);
  const fs::path patched = fs::canonical(root / path, absent);
  return !own.empty() && !patched.empty() && own != patched &&
         std::ranges::mismatch(root, own).in1 == root.end();
}

Result<std::vector<PatchedFile>> load_patch(const std::optional<std::string>& path) {
  if (!path) return {};
  Buffer buffer;
  return read_patch(as_text(TRY(read_input(*path, buffer))));
}

struct Measurements {
  Measurement current;
  std::optional<Measurement> baseline;
};

Measurements measure_all(const CoverageCommand& command, const Threads& threads) {
  std::vector<std::string> not_inputs =
      command.format == "html" ? files_of_html_folder(command.output) : std::vector{command.output};
  if (command.patch && command.patch != "-") not_inputs.push_back(*command.patch);
  InputSet baseline;
  if (command.baseline)
    baseline = without_other_profiles(gather_inputs({{*command.baseline}}, not_inputs));
  // A baseline that lies in the build folder is no run of today's.
  for (const WeightedPath& file : baseline.files) not_inputs.push_back(file.path);

  std::vector<WeightedPath> named;
  named.reserve(command.inputs.size());
  for (const std::string& input : command.inputs) named.push_back({input});
  const InputSet inputs =
      without_other_profiles(gather_inputs(std::move(named), not_inputs, Programs::Wanted));
  Measurements all{measure(inputs, {}, threads, command.sources)};
  if (command.baseline && all.current.coverage) {
    baseline.programs = inputs.programs;
    all.baseline = measure(baseline, {.checks_build_ids = false}, threads, command.sources);
    quieten_baseline(*all.baseline, all.current);
  }
  command.severities.apply(all.current);
  return all;
}

coverage::report::Report report_on(const coverage::Coverage& coverage,
                                   const CoverageCommand& command, std::span<const Pattern> ignored,
                                   const Threads& threads) {
  Request request{.files = files_without(coverage.files, ignored), .read = read_source};
  if (const auto& folder = command.sources)
    request.sources_folder = *folder + (folder->ends_with('/') ? "" : "/");
  request.sources = locate_sources(coverage, request.sources_folder);
  if (!descriptor_named_by(command.output) &&
      status_of(command.output).kind == FileStatus::Regular) {
    for (const Source& source : request.sources) {
      if (is_same_file(source.location, command.output))
        throw UsageError("the output would replace the source " + source.location);
    }
  }
  if (command.format == "lcov" || command.format == "cobertura")
    request.depth = Depth::WithoutRegions;
  return make_report(coverage, request, threads);
}

void write_report(const CoverageCommand& command, const coverage::report::Report& report,
                  const Measurements& measured, const Threads& threads) {
  const std::string& format = command.format;
  if (format == "html")
    return write_html_folder(report, command.output, ForeignIndex::Refuse, threads);
  Output out(command.output);
  if (format == "json") {
    const Measurement* const baseline = measured.baseline ? &*measured.baseline : nullptr;
    json::write_document(coverage_json(report, provenance_of(measured.current, baseline),
                                       command.embeds_sources ? read_source : ReadSource()),
                         out.sink());
  } else if (format == "lcov") {
    const LcovVersion version = command.lcov_version == 1 ? LcovVersion::One : LcovVersion::Two;
    out.write_exact_text([&](Sink& sink) { write_lcov(report, version, threads, sink); });
  } else if (format == "cobertura") {
    write_cobertura(report, threads, out.sink());
  } else if (format == "markdown") {
    write_markdown(report, out.sink());
  } else {
    write_text(report, out.sink());
  }
  out.commit();
}

}  // namespace

ExitStatus CoverageCommand::run() const {
  check_usage(*this);
  const std::vector<Pattern> patterns = compile_patterns(ignored, "--ignore pattern");
  Output errors = Output::standard_error();
  DiagnosticPrinter printer(errors.sink(), errors.wants_colour());
  const auto patched = load_patch(patch);
  if (!patched) printer.write_diagnostic(patched.error(), *patch);

  const SystemThreads lent(thread_count(threads));
  const Measurements measured = patched ? measure_all(*this, lent) : Measurements();
  write_diagnostics(measured.current, printer);
  if (measured.baseline) {
    if (measured.baseline->reaches(Severity::Warning)) errors.sink() << "With the baseline:\n";
    write_diagnostics(*measured.baseline, printer);
  }
  errors.commit();

  coverage::report::Report report;
  if (const auto& coverage = measured.current.coverage) {
    report = report_on(*coverage, *this, patterns, lent);
    report.functions_left_out = measured.current.functions_left_out();
    if (patch) add_patch(report, *patched, std::bind_front(are_two_files, sources.value_or(".")));
    if (measured.baseline && measured.baseline->coverage)
      add_baseline(report, *measured.baseline->coverage, lent);
    judge(report, gates);
    severities.apply(report.findings);
  } else if (!patched) {
    report.findings.add(patched.error());
  }
  if (measured.current.coverage || format == "json") write_report(*this, report, measured, lent);
  // Last, where the reader of a log looks for the reason of a failure.
  if (patched) printer.write_findings(report.findings, "");
  errors.commit();
  const bool has_error = measured.current.reaches(Severity::Error) ||
                         (measured.baseline && measured.baseline->reaches(Severity::Error)) ||
                         report.findings.reaches(Severity::Error);
  return has_error ? Fault : Fine;
}

}  // namespace proflens::cli
