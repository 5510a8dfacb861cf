#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "base/bytes/sink.hpp"
#include "base/diagnostics/printer.hpp"
#include "instr/model/format.hpp"
#include "workspace/inspection.hpp"

namespace proflens {

/// Writes for people what was learnt about profiles. Each version's releases are given once.
class TerminalReport {
 public:
  TerminalReport(Sink& out, bool colour) : out_(out), printer_(out, colour) {}

  /// The file's format and releases, and then its findings.
  void write_file(const Inspection& file, Bytes bytes = {});
  /// With the bytes that were examined, each fault shows those that it points to.
  void write_findings(const Inspection& file, Bytes bytes, Severity least = Severity::Note);
  DiagnosticPrinter& printer() { return printer_; }

 private:
  Sink& out_;
  DiagnosticPrinter printer_;
  bool compression_told_ = false;
  std::set<std::pair<std::optional<Format>, std::string>> releases_told_;
};

}  // namespace proflens
