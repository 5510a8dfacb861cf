#include "base/demangle/demangle.hpp"
#include "base/diagnostics/wording.hpp"
#include "coverage/report/html_lines.hpp"
#include "coverage/report/html_parts.hpp"
#include "coverage/report/path_ends.hpp"

namespace proflens::coverage::report::html {
namespace {

void write_functions_never_run(const FileListing& listing, bool has_source, Sink& out) {
  const uint64_t missed = listing.totals.functions.missed();
  if (missed == 0) return;
  out << (has_source ? "<details>" : "<details open>") << "<summary>" << counted(missed, "function")
      << " never ran</summary>\n<ul>\n";
  for (const ListedFunction& function : listing.functions) {
    if (function.count > 0) continue;
    const uint32_t line = function.span.start.line;
    out << "<li><code>" << Text{demangle_symbol(function.name)} << "</code>, line ";
    write_ranges({{line, line}}, "", out);
    out << "</li>\n";
  }
  out << "</ul>\n</details>\n";
}

std::string_view why_no_source(SourceStatus status) {
  if (status == SourceStatus::Stale) return "The source is not the one that was compiled";
  if (status == SourceStatus::Ambiguous) return "Several sources fit this path alike";
  return "The source was not found";
}

}  // namespace

void write_page(const Report& report, const Layout& layout, const ReportedFile& file,
                std::optional<std::string_view> source, Sink& out) {
  const FileListing& listing = file.listing;
  write_opening(std::string(name_of_file(file.path)) + " - Coverage", "", out);
  out << "<nav><a href=\"../" << kIndexName << "\">All files</a></nav>\n<h1>"
      << Text{name_of_file(file.path)} << "</h1>\n<p class=\"path\">" << Text{file.path}
      << "</p>\n";
  write_totals(listing.totals, out);
  if (!source) {
    out << "<p class=\"finding\">" << why_no_source(file.source_status)
        << ", so only the numbers of the lines that lack something are shown.</p>\n";
  }
  for (const auto& [title, lines] : {std::pair("Missed lines", missed_of(listing.lines)),
                                     std::pair("Missed among the changed", missed_of(file.changed)),
                                     std::pair("Lost against the baseline", file.lost)}) {
    if (lines.empty()) continue;
    write_ranges(bridged(lines, listing.lines), "", out << "<p><b>" << title << ":</b> ");
    out << "</p>\n";
  }
  write_functions_never_run(listing, source.has_value(), out);
  write_lines(report, layout, file, source, out);
  write_closing(out);
}

}  // namespace proflens::coverage::report::html
