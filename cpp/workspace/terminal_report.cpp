#include "workspace/terminal_report.hpp"

#include <utility>
#include <vector>

#include "base/diagnostics/wording.hpp"
#include "base/escape.hpp"
#include "input/byte_report.hpp"
#include "instr/report/labels.hpp"
#include "workspace/file_report.hpp"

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

void write_readers(const Inspection& file, Sink& out) {
  const auto releases = releases_of(file);
  if (!releases) return;
  for (const auto& [toolchain, range] : releases->written_by)
    out << "  written by " << toolchain << " " << range << "\n";
  for (const auto& [toolchain, range] : releases->read_by)
    out << "  read by " << toolchain << " " << range << "\n";
  if (releases->read_by.empty()) out << "  no release of LLVM can use it as it is\n";
}

void write_counters(const Profile& profile, Sink& out) {
  out << ", " << instrumentation_label(profile.flags) << " instrumentation, "
      << counted(profile.functions.size(), "function");
  if (profile.has(flags::kContextSensitive))
    out << " (" << totals_of(profile).context_sensitive_functions << " context-sensitive)";
  if (profile.memprof) out << ", MemProf data";
}

void write_samples(const sample::Profile& profile, Sink& out) {
  out << ", " << counted(profile.functions.size(), "function");
  if (const std::string traits = sample::traits_label(profile); !traits.empty())
    out << ", with " << traits;
}

}  // namespace

void TerminalReport::write_file(const Inspection& file, Bytes bytes) {
  out_ << printer_.bold(escaped(file.name)) << ": " << format_label(file.info, file.findings);
  if (file.profile) write_counters(*file.profile, out_);
  if (file.sample_profile() != nullptr) write_samples(*file.sample_profile(), out_);
  if (file.heap) out_ << ", " << counted(heap::sites_of(*file.heap).size(), "allocation site");
  out_ << "\n";
  const std::string releases = collect([&](Sink& text) {
    const bool has_counters = file.info.format && is_instrumentation(*file.info.format);
    has_counters ? write_releases(file.info, text) : write_readers(file, text);
  });
  if (releases_told_.emplace(file.info.format, releases).second) out_ << releases;
  if (file.info.has_compressed_names && !std::exchange(compression_told_, true))
    out_ << "  names compressed: an llvm-profdata that was built without zlib cannot read them\n";
  write_findings(file, bytes);
}

void TerminalReport::write_findings(const Inspection& file, Bytes bytes, Severity least) {
  std::optional<ByteMap> map;
  if (!bytes.empty() && file.findings.reaches(Severity::Error)) map = map_of(file, bytes);
  const auto excerpt = [&](const Diagnostic& error) {
    return map ? bytes_excerpt(*map, error) : std::vector<std::string>();
  };
  printer_.write_findings(file.findings, file.name, least, excerpt);
  if (file.salvage) printer_.write_diagnostic(file.salvage->prospect());
}

}  // namespace proflens
