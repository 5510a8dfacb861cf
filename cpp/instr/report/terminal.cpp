#include "instr/report/terminal.hpp"

#include <ranges>
#include <utility>
#include <vector>

#include "base/diagnostics/wording.hpp"
#include "base/escape.hpp"
#include "instr/report/bytes.hpp"
#include "instr/report/labels.hpp"

namespace proflens {
namespace {

constexpr std::string_view kBold = "1";
constexpr std::string_view kSeverityStyles[] = {"1;36", "1;33", "1;31"};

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

std::string manual_reference(const CodeEntry& code) {
  return "the manual has more in docs/" + std::string(code.manual_page) + ".md";
}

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

std::string TerminalReport::styled(std::string_view style, std::string_view text) const {
  if (!colour_) return std::string(text);
  return "\x1b[" + std::string(style) + "m" + std::string(text) + "\x1b[0m";
}

void TerminalReport::write_file(const Examination& file, Bytes bytes) {
  out_ << styled(kBold, escaped(file.name)) << ": " << format_label(file.info, file.findings);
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
  write_findings(file.findings, file.name, least, map ? &*map : nullptr);
  if (file.salvage) write_diagnostic(file.salvage->prospect(), "", nullptr);
}

void TerminalReport::write_findings(const Findings& findings, std::string_view file_name,
                                    Severity least, const ByteMap* map) {
  constexpr uint64_t kMostForEachCode = 10;  // The JSON has more.
  std::map<Code, uint64_t> written;
  std::map<Code, uint64_t> omitted = findings.omitted();
  for (const Diagnostic& diagnostic : findings.kept()) {
    if (diagnostic.severity < least) {
      omitted.erase(diagnostic.code());
    } else if (++written[diagnostic.code()] > kMostForEachCode) {
      ++omitted[diagnostic.code()];
    } else {
      write_diagnostic(diagnostic, file_name, map);
    }
  }
  for (const auto& [code, count] : omitted) {
    out_ << "and " << count << " more with the code " << entry_of(code).id << "\n";
  }
}

void TerminalReport::write_diagnostic(const Diagnostic& diagnostic, std::string_view file_name,
                                      const ByteMap* map) {
  const CodeEntry& code = entry_of(diagnostic.code());
  const std::string heading =
      std::string(name_of(diagnostic.severity)) + "[" + std::string(code.id) + "]";
  out_ << styled(kSeverityStyles[std::to_underlying(diagnostic.severity)], heading) << ": "
       << styled(kBold, escaped(message_of(diagnostic))) << "\n";
  if (!file_name.empty()) out_ << "  --> " << escaped(place_of(diagnostic, file_name)) << "\n";
  if (map != nullptr && diagnostic.severity == Severity::Error) {
    for (const std::string& line : bytes_excerpt(*map, diagnostic)) out_ << line << "\n";
  }
  for (const std::string& advice : advice_of(diagnostic)) write_advice(advice);
  if (!code.manual_page.empty()) write_advice(manual_reference(code));
}

void TerminalReport::write_advice(const std::string& advice) {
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
