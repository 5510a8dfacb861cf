#include "instr/report/terminal.hpp"

#include <utility>
#include <vector>

#include "base/diagnostics/wording.hpp"
#include "base/escape.hpp"
#include "instr/report/bytes.hpp"
#include "instr/report/labels.hpp"

namespace proflens {
namespace {

std::string toolchain_list(const std::vector<ToolchainReleases>& toolchains) {
  std::string text;
  for (const auto& [toolchain, releases] : toolchains) {
    text += (text.empty() ? "" : ", ") + std::string(toolchain) + " " + releases;
  }
  return text;
}

void write_releases(const FileInfo& info, Sink& out) {
  for (const uint32_t version : info.versions) {
    const std::string writers = toolchain_list(toolchains_writing(*info.format, version));
    const std::string readers = toolchain_list(toolchains_reading(*info.format, version));
    if (writers.empty()) continue;
    if (info.versions.size() > 1) {
      out << "  version " << version << " is written by " << writers << "\n";
    } else if (info.has_refused_layout) {
      out << "  written by " << writers << "\n  no llvm-profdata reads it as it is\n";
    } else if (writers == readers) {
      out << "  written and read by " << writers << "\n";
    } else {
      out << "  written by " << writers << "\n  read by " << readers << "\n";
    }
  }
}

}  // namespace

void TerminalReport::write_file(const Examination& file, Bytes bytes) {
  out_ << printer_.bold(escaped(file.name)) << ": " << format_label(file.info, file.findings);
  if (file.profile) {
    out_ << ", " << instrumentation_label(file.profile->flags) << " instrumentation, "
         << counted(file.profile->functions.size(), "function");
    if (file.profile->has(flags::kContextSensitive)) {
      out_ << " (" << totals_of(*file.profile).context_sensitive_functions << " context-sensitive)";
    }
    if (file.profile->memprof) out_ << ", MemProf data";
  }
  out_ << "\n";
  if (versions_told_.emplace(file.info.format, file.info.versions, file.info.has_refused_layout)
          .second)
    write_releases(file.info, out_);
  if (file.info.has_compressed_names && !std::exchange(compression_told_, true))
    out_ << "  names compressed: an llvm-profdata that was built without zlib cannot read them\n";
  write_findings(file, bytes);
}

void TerminalReport::write_findings(const Examination& file, Bytes bytes, Severity least) {
  std::optional<ByteMap> map;
  if (!bytes.empty() && file.findings.reaches(Severity::Error)) map = map_of(file, bytes);
  const auto excerpt = [&](const Diagnostic& error) {
    return map ? bytes_excerpt(*map, error) : std::vector<std::string>();
  };
  printer_.write_findings(file.findings, file.name, least, excerpt);
  if (file.salvage) printer_.write_diagnostic(file.salvage->prospect());
}

}  // namespace proflens
