#include <algorithm>
#include <map>

#include "base/diagnostics/wording.hpp"
#include "base/escape.hpp"
#include "instr/report/labels.hpp"
#include "workspace/check_writers.hpp"
#include "workspace/terminal_report.hpp"

namespace proflens {
namespace {

constexpr size_t kMostListed = 3;

/// "a, b, c and 5 more".
std::string some_of(std::vector<std::string> names, uint64_t count) {
  names.resize(std::min(names.size(), kMostListed));
  if (count > names.size()) names.push_back(std::to_string(count - names.size()) + " more");
  return escaped(listed(names));
}

/// The files that have one cause, or none. Each piece of advice stands once among them.
class CauseGroup {
 public:
  explicit CauseGroup(bool colour) : terminal_(sink_, colour) {}

  void add(const Inspection& file, Bytes bytes, bool lists_all) {
    if (++files_ <= kMostListed || lists_all) return terminal_.write_file(file, bytes);
    if (++folded_ <= kMostListed) folded_names_.push_back(file.name);
  }

  void write(std::string_view cause, Sink& out) {
    sink_.flush();
    out << text_;
    if (folded_ == 0) return;
    out << "and " << counted(folded_, "more file") << " with " << cause << ": "
        << some_of(folded_names_, folded_) << "; `--verbose` lists them\n";
  }

 private:
  std::string text_;
  Sink sink_{[this](Bytes bytes) { text_ += as_text(bytes); }, 4096};
  TerminalReport terminal_;
  uint64_t files_ = 0;
  uint64_t folded_ = 0;
  std::vector<std::string> folded_names_;
};

class TextWriter : public CheckWriter {
 public:
  TextWriter(Sink& out, bool colour, bool lists_all)
      : out_(out),
        printer_(out, colour),
        colour_(colour),
        lists_all_(lists_all),
        healthy_(colour) {}

  void add(const Inspection& file, Bytes bytes) override {
    const auto& findings = file.findings.kept();
    if (!findings.empty()) {
      // By all its codes, so that folding a file hides none.
      std::set<std::string_view> codes;
      for (const Diagnostic& found : findings) codes.insert(entry_of(found.code()).id);
      const Severity gravest =
          std::ranges::max_element(findings, {}, &Diagnostic::severity)->severity;
      const std::vector<std::string> ids(codes.begin(), codes.end());
      groups_[gravest].try_emplace(listed(ids), colour_).first->second.add(file, bytes, lists_all_);
    } else if (lists_all_) {
      healthy_.add(file, bytes, true);
    } else {
      ++healthy_formats_[format_label(file.info, file.findings)];
    }
  }

  void finish(const Check& check, const std::optional<std::string>& link) override {
    write_groups(Severity::Error);
    write_programs(check.measurement());
    // Notes about the whole are no problems.
    const bool has_problem = check.findings().reaches(Severity::Warning);
    if (has_problem) printer_.write_findings(check.findings(), "");
    write_groups(Severity::Warning);
    write_groups(Severity::Note);
    write_healthy();
    if (!has_problem) printer_.write_findings(check.findings(), "");
    write_tallies(check, out_);
    if (link) out_ << escaped(*link) << "\n";
  }

 private:
  void write_groups(Severity severity) {
    for (auto& [cause, group] : groups_[severity]) group.write(cause, out_);
  }

  void write_healthy() {
    healthy_.write("", out_);
    std::vector<std::string> formats;
    formats.reserve(healthy_formats_.size());
    for (const auto& [format, files] : healthy_formats_)
      formats.push_back(counted(files, "file") + " (" + format + ")");
    if (!formats.empty()) out_ << "healthy: " << listed(formats) << "; `--verbose` lists them\n";
  }

  void write_programs(const Measurement& measurement) {
    for (size_t index = 0; index < measurement.programs.size(); ++index) {
      const json::ProgramReport& program = measurement.programs[index];
      const Findings& findings = measurement.program_findings[index];
      if (!lists_all_ && findings.kept().empty()) continue;
      out_ << printer_.bold(escaped(program.name)) << ": " << (program.linked ? "program, " : "")
           << program.format_label
           << (program.coverage_mapping ? ", with a coverage mapping\n" : "\n");
      if (const auto& runs = *program.runs; !runs.empty())
        out_ << "  its build id is in " << some_of(runs, runs.size()) << "\n";
      printer_.write_findings(findings, program.name);
    }
  }

  Sink& out_;
  DiagnosticPrinter printer_;
  bool colour_;
  bool lists_all_;
  std::map<Severity, std::map<std::string, CauseGroup>> groups_;
  CauseGroup healthy_;
  std::map<std::string, uint64_t> healthy_formats_;
};

}  // namespace

std::unique_ptr<CheckWriter> text_check_writer(Sink& out, bool colour, bool lists_all) {
  return std::make_unique<TextWriter>(out, colour, lists_all);
}

void write_tallies(const Check& check, Sink& out) {
  if (const auto& programs = check.measurement().programs; !programs.empty()) {
    const auto with = [&](json::FileStatus status) -> uint64_t {
      return std::ranges::count(programs, status, &json::ProgramReport::status);
    };
    out << counted(programs.size(), "program") << " checked: " << with(json::FileStatus::Ok)
        << " fine, " << with(json::FileStatus::Warning) << " with warnings, "
        << with(json::FileStatus::Error) << " with errors\n";
  }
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

}  // namespace proflens
