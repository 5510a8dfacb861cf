// What `check` prints for a CI service, which would take a user's text for markup or a command.
#include <fmt/format.h>

#include <map>

#include "base/diagnostics/wording.hpp"
#include "base/markdown.hpp"
#include "workspace/check_writers.hpp"

namespace proflens {
namespace {

/// Passes on each warning and error, of files, of programs and of the whole.
class ProblemWriter : public CheckWriter {
 public:
  void add(const Inspection& file, Bytes) override { take(file.findings, file.name); }

  void finish(const Check& check, const std::optional<std::string>& link) override {
    const Measurement& measurement = check.measurement();
    for (size_t index = 0; index < measurement.programs.size(); ++index)
      take(measurement.program_findings[index], measurement.programs[index].name);
    take(check.findings(), "");
    conclude(check, link);
  }

 private:
  /// `file` is empty for one about several files.
  virtual void add_problem(const Diagnostic& problem, std::string_view file) = 0;
  virtual void conclude(const Check& check, const std::optional<std::string>& link) = 0;

  void take(const Findings& findings, std::string_view file) {
    for (const Diagnostic& found : findings.kept()) {
      if (found.severity != Severity::Note) add_problem(found, file);
    }
  }
};

class GithubWriter : public ProblemWriter {
 public:
  explicit GithubWriter(Sink& out) : out_(out) {}

 private:
  /// `ends` are the characters that would end this part of a command. The runner knows only
  /// capitals in their codes.
  static std::string encoded(std::string_view text, std::string_view ends) {
    std::string result;
    for (const char c : escaped(text))
      result += c == '%' || ends.contains(c) ? fmt::format("%{:02X}", int{c}) : std::string(1, c);
    return result;
  }

  void add_problem(const Diagnostic& problem, std::string_view file) override {
    out_ << "::" << name_of(problem.severity) << " title=" << entry_of(problem.code()).id;
    if (!file.empty()) out_ << ",file=" << encoded(file, ":,");
    if (problem.line) out_ << ",line=" << *problem.line;
    // The log does not show the file of an annotation.
    out_ << "::" << (file.empty() ? "" : encoded(file, "") + ": ")
         << encoded(message_of(problem), "");
    for (const std::string& advice : advice_of(problem)) out_ << "%0Ahelp: " << encoded(advice, "");
    out_ << "\n";
  }

  void conclude(const Check& check, const std::optional<std::string>& link) override {
    write_tallies(check, out_);
    if (link) out_ << escaped(*link) << "\n";
  }

  Sink& out_;
};

class MarkdownWriter : public ProblemWriter {
 public:
  explicit MarkdownWriter(Sink& out) : out_(out) {}

 private:
  static constexpr uint64_t kMostListed = 10;
  struct Cause {
    uint64_t count = 0;
    std::string items;
  };

  void add_problem(const Diagnostic& problem, std::string_view file) override {
    Cause& cause = causes_[{problem.severity, problem.code()}];
    if (++cause.count > kMostListed) return;
    std::string message = message_of(problem);
    std::erase(message, '`');
    cause.items += "- " + (file.empty() ? "" : code_span(file) + ": ") + code_span(message) + "\n";
  }

  void conclude(const Check& check, const std::optional<std::string>& link) override {
    out_ << "## Profiles\n\n";
    const std::string tallies = collect([&](Sink& text) { write_tallies(check, text); });
    for (const std::string_view line : split_lines(tallies)) out_ << "- " << line << "\n";
    for (const auto& [key, cause] : causes_) {
      const CodeEntry& code = entry_of(key.second);
      out_ << "\n### " << code.title << " (" << name_of(key.first) << " `" << code.id << "`)\n\n"
           << cause.items;
      if (cause.count > kMostListed) out_ << "- and " << cause.count - kMostListed << " more\n";
    }
    if (link) out_ << "\n" << escaped(*link) << "\n";
  }

  Sink& out_;
  /// The gravest first.
  std::map<std::pair<Severity, Code>, Cause, std::greater<>> causes_;
};

}  // namespace

std::unique_ptr<CheckWriter> markdown_check_writer(Sink& out) {
  return std::make_unique<MarkdownWriter>(out);
}

std::unique_ptr<CheckWriter> github_check_writer(Sink& out) {
  return std::make_unique<GithubWriter>(out);
}

}  // namespace proflens
