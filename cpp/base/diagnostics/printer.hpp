#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes/sink.hpp"
#include "base/diagnostics/findings.hpp"

namespace proflens {

/// Writes diagnostics for people. Each piece of advice is given once.
class DiagnosticPrinter {
 public:
  /// Lines that show what an error points to.
  using Excerpt = std::function<std::vector<std::string>(const Diagnostic&)>;

  DiagnosticPrinter(Sink& out, bool colour) : out_(out), colour_(colour) {}

  /// `file_name` is empty for findings about several files.
  void write_findings(const Findings& findings, std::string_view file_name,
                      Severity least = Severity::Note, const Excerpt& excerpt = {});
  void write_diagnostic(const Diagnostic& diagnostic, std::string_view file_name = "",
                        const Excerpt& excerpt = {});
  std::string bold(std::string_view text) const;

 private:
  void write_advice(const std::string& advice);
  std::string styled(std::string_view style, std::string_view text) const;

  Sink& out_;
  bool colour_;
  std::set<std::string> advice_given_;
};

void write_explanation(const CodeEntry& code, Sink& out);
void write_code_list(Sink& out);

}  // namespace proflens
