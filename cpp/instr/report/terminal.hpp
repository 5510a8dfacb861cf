#pragma once

#include <set>
#include <string>
#include <string_view>
#include <tuple>

#include "base/bytes/sink.hpp"
#include "base/diagnostics/printer.hpp"
#include "instr/doctor/examination.hpp"
#include "instr/model/format.hpp"

namespace proflens {

/// Writes for people what was learnt about profiles. Each version's releases are given once.
class TerminalReport {
 public:
  TerminalReport(Sink& out, bool colour) : out_(out), printer_(out, colour) {}

  /// The file's format and releases, and then its findings.
  void write_file(const Examination& file, Bytes bytes = {});
  /// With the bytes that were examined, each fault shows those that it points to.
  void write_findings(const Examination& file, Bytes bytes, Severity least = Severity::Note);
  DiagnosticPrinter& printer() { return printer_; }

 private:
  Sink& out_;
  DiagnosticPrinter printer_;
  bool compression_told_ = false;
  std::set<std::tuple<std::optional<Format>, std::vector<uint32_t>, bool>> versions_told_;
};

}  // namespace proflens
