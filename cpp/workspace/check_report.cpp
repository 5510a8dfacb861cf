#include "workspace/check_report.hpp"

#include <algorithm>
#include <utility>

#include "base/diagnostics/wording.hpp"
#include "base/escape.hpp"
#include "base/json/writer.hpp"

namespace proflens {
namespace {

void write_programs(const Measurement& measurement, DiagnosticPrinter& printer, Sink& out) {
  constexpr size_t kMostRunsListed = 3;
  for (size_t index = 0; index < measurement.programs.size(); ++index) {
    const json::ProgramReport& program = measurement.programs[index];
    out << printer.bold(escaped(program.name)) << ": " << (program.linked ? "program, " : "")
        << program.format_label
        << (program.coverage_mapping ? ", with a coverage mapping\n" : "\n");
    if (const auto& runs = *program.runs; !runs.empty()) {
      std::vector some(runs.begin(), runs.begin() + static_cast<ptrdiff_t>(
                                                        std::min(runs.size(), kMostRunsListed)));
      if (runs.size() > some.size())
        some.push_back(std::to_string(runs.size() - some.size()) + " more");
      out << "  its build id is in " << escaped(listed(some)) << "\n";
    }
    printer.write_findings(measurement.program_findings[index], program.name);
  }
}

void write_program_tally(const Measurement& measurement, Sink& out) {
  const auto& programs = measurement.programs;
  if (programs.empty()) return;
  const auto with = [&](json::FileStatus status) -> uint64_t {
    return std::ranges::count(programs, status, &json::ProgramReport::status);
  };
  out << counted(programs.size(), "program") << " checked: " << with(json::FileStatus::Ok)
      << " fine, " << with(json::FileStatus::Warning) << " with warnings, "
      << with(json::FileStatus::Error) << " with errors\n";
}

void write_tally(const Check& check, Sink& out) {
  const Findings& together = check.findings();
  out << counted(check.files(), "file")
      << " checked: " << check.files() - check.with_errors() - check.with_warnings() << " fine, "
      << check.with_warnings() << " with warnings, " << check.with_errors() << " with errors"
      << (check.files() == 0                    ? "\n"
          : together.has(Code::WrongProgram)    ? "; they do not fit the programs\n"
          : together.reaches(Severity::Error)   ? "; they cannot be merged\n"
          : together.reaches(Severity::Warning) ? "; together they earn a warning\n"
                                                : "\n");
}

}  // namespace

json::CheckConclusion conclusion_json(const Check& check) {
  return {check.measurement().programs, check.set_aside(), {findings_json(check.findings())}};
}

CheckReport::CheckReport(Options options, Sink& out)
    : options_(std::move(options)), out_(out), terminal_(out, options_.colour) {
  if (options_.json) out_ << R"({"schema":)" << json::kSchemaVersion << R"(,"files":[)";
}

void CheckReport::add(const Inspection& file, Bytes bytes) {
  if (options_.json) {
    json::Writer(out_ << std::exchange(separator_, ",\n")).write(file_json(file));
  } else {
    terminal_.write_file(file, bytes);
  }
}

void CheckReport::finish(const Check& check) {
  const auto link = options_.site.transform(
      [&](const std::string& site) { return check.link(site, options_.link_has_names); });
  if (options_.json) {
    json::CheckConclusion conclusion = conclusion_json(check);
    conclusion.link = link;
    json::Writer(out_ << "],\n").write_fields(conclusion);
    out_ << "}\n";
  } else {
    write_programs(check.measurement(), terminal_.printer(), out_);
    terminal_.printer().write_findings(check.findings(), "");
    write_program_tally(check.measurement(), out_);
    write_tally(check, out_);
    if (link) out_ << escaped(*link) << "\n";
  }
}

}  // namespace proflens
