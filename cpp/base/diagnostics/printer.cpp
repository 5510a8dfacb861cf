#include "base/diagnostics/printer.hpp"

#include <map>
#include <ranges>
#include <utility>

#include "base/diagnostics/manual.hpp"
#include "base/diagnostics/wording.hpp"
#include "base/escape.hpp"

namespace proflens {
namespace {

constexpr std::string_view kBold = "1";
constexpr std::string_view kSeverityStyles[] = {"1;36", "1;33", "1;31"};

void write_wrapped(std::string_view paragraph, Sink& out) {
  constexpr size_t kWidth = 80;
  size_t column = 0;
  for (const auto word : std::views::split(paragraph, ' ')) {
    if (column > 0) out << (column + word.size() > kWidth ? "\n" : " ");
    if (column + word.size() > kWidth) column = 0;
    out << std::string_view(word.begin(), word.end());
    column += word.size() + 1;
  }
  out << "\n";
}

}  // namespace

std::string DiagnosticPrinter::bold(std::string_view text) const { return styled(kBold, text); }

std::string DiagnosticPrinter::styled(std::string_view style, std::string_view text) const {
  if (!colour_) return std::string(text);
  return "\x1b[" + std::string(style) + "m" + std::string(text) + "\x1b[0m";
}

void DiagnosticPrinter::write_findings(const Findings& findings, std::string_view file_name,
                                       Severity least, const Excerpt& excerpt) {
  constexpr uint64_t kMostForEachCode = 10;  // The JSON has more.
  std::map<Code, uint64_t> written;
  std::map<Code, uint64_t> omitted = findings.omitted();
  for (const Diagnostic& diagnostic : findings.kept()) {
    if (diagnostic.severity < least) {
      omitted.erase(diagnostic.code());
    } else if (++written[diagnostic.code()] > kMostForEachCode) {
      ++omitted[diagnostic.code()];
    } else {
      write_diagnostic(diagnostic, file_name, excerpt);
    }
  }
  for (const auto& [code, count] : omitted) {
    out_ << "and " << count << " more with the code " << entry_of(code).id << "\n";
  }
}

void DiagnosticPrinter::write_diagnostic(const Diagnostic& diagnostic, std::string_view file_name,
                                         const Excerpt& excerpt) {
  const CodeEntry& code = entry_of(diagnostic.code());
  const std::string heading =
      std::string(name_of(diagnostic.severity)) + "[" + std::string(code.id) + "]";
  out_ << styled(kSeverityStyles[std::to_underlying(diagnostic.severity)], heading) << ": "
       << bold(escaped(message_of(diagnostic))) << "\n";
  if (!file_name.empty()) out_ << "  --> " << escaped(place_of(diagnostic, file_name)) << "\n";
  if (excerpt && diagnostic.severity == Severity::Error) {
    for (const std::string& line : excerpt(diagnostic)) out_ << line << "\n";
  }
  for (const std::string& advice : advice_of(diagnostic)) write_advice(advice);
  if (const std::string page(manual_page_of(diagnostic)); !page.empty())
    write_advice("the manual has more in docs/" + page + ".md");
}

void DiagnosticPrinter::write_advice(const std::string& advice) {
  if (advice_given_.insert(advice).second) out_ << "  help: " << escaped(advice) << "\n";
}

void write_explanation(const CodeEntry& code, Sink& out) {
  out << code.id << ": " << code.title << "\n";
  for (const std::string_view paragraph : split_lines(code.explanation)) {
    write_wrapped(paragraph, out << "\n");
  }
  if (!code.manual_page.empty()) out << "\nSee docs/" << code.manual_page << ".md in the manual.\n";
}

void write_code_list(Sink& out) {
  constexpr size_t kColumn = 28;
  for (const CodeEntry& code : all_codes()) {
    out << code.id << std::string(kColumn - code.id.size(), ' ') << code.title << "\n";
  }
}

}  // namespace proflens
