#pragma once

#include <set>
#include <string>
#include <string_view>
#include <tuple>

#include "base/bytes/sink.hpp"
#include "instr/byte_map/byte_map.hpp"
#include "instr/doctor/examination.hpp"
#include "instr/model/format.hpp"

namespace proflens {

/// Writes diagnostics for people. Each piece of advice, and each version's releases, are given
/// once.
class TerminalReport {
 public:
  TerminalReport(Sink& out, bool colour) : out_(out), colour_(colour) {}

  /// The file's format and releases, and then its findings.
  void write_file(const Examination& file, Bytes bytes = {});
  /// With the bytes that were examined, each fault shows those that it points to.
  void write_findings(const Examination& file, Bytes bytes, Severity least = Severity::Note);
  /// `file_name` is empty for findings about several files.
  void write_findings(const Findings& findings, std::string_view file_name,
                      Severity least = Severity::Note, const ByteMap* map = nullptr);

 private:
  void write_diagnostic(const Diagnostic& diagnostic, std::string_view file_name,
                        const ByteMap* map);
  void write_advice(const std::string& advice);
  std::string styled(std::string_view style, std::string_view text) const;

  Sink& out_;
  bool colour_;
  bool compression_told_ = false;
  std::set<std::string> advice_given_;
  std::set<std::tuple<std::optional<Format>, std::vector<uint32_t>, bool>> versions_told_;
};

void write_explanation(const CodeEntry& code, Sink& out);
void write_code_list(Sink& out);

}  // namespace proflens
