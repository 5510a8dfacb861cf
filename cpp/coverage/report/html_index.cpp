#include "base/diagnostics/wording.hpp"
#include "coverage/report/html_parts.hpp"
#include "coverage/report/path_ends.hpp"

namespace proflens::coverage::report::html {
namespace {

std::string address_of(const ReportedFile& file) {
  return std::string(kPagesFolder) + "/" + page_name(file.path);
}

class IndexWriter {
 public:
  IndexWriter(const Report& report, const Layout& layout, Sink& out)
      : report_(report), layout_(layout), metrics_(metrics_of(report.totals)), out_(out) {}

  void write() {
    write_opening("Coverage", std::string(kPagesFolder) + "/", out_);
    out_ << "<h1>Coverage</h1>\n";
    if (!layout_.root.empty()) out_ << "<p class=\"path\">" << Text{layout_.root} << "</p>\n";
    write_totals(report_.totals, out_);
    for (const Diagnostic& finding : report_.findings.kept()) {
      out_ << "<p class=\"finding\"><b>" << name_of(finding.severity) << ":</b> "
           << Text{message_of(finding)} << "</p>\n";
    }
    for (const std::string& remark : remarks_on(report_))
      out_ << "<p class=\"remark\">" << remark << "</p>\n";
    if (report_.patch) write_patch();
    if (report_.baseline) write_baseline();
    // A short index shows all its folders at a glance as it is.
    constexpr size_t kFilesAtAGlance = 25;
    if (layout_.folders.size() > 1 && report_.files.size() > kFilesAtAGlance) write_folders();
    write_files();
    write_closing(out_);
  }

 private:
  void open_table(std::string_view title, std::string_view first_column) {
    out_ << "<h2>" << title
         << "</h2>\n<div class=\"panel\"><table class=\"index\">\n<thead><tr><th>" << first_column
         << "</th>";
    for (const Metric& metric : metrics_) out_ << "<th>" << metric.title << "</th>";
    out_ << "</tr></thead>\n";
  }

  void write_cells(const Totals& totals) {
    for (const Metric& metric : metrics_) {
      const Figure figure = totals.*metric.figure;
      out_ << "<td>";
      if (metric.figure == &Totals::lines) write_bar(figure, out_);
      out_ << percent_of(figure) << " <small>";
      if (figure.count > 0) out_ << figure.covered << "/" << figure.count;
      out_ << "</small></td>";
    }
    out_ << "</tr>\n";
  }

  static Text label_of(const Folder& folder) { return {folder.name.empty() ? "./" : folder.name}; }

  void write_folders() {
    open_table("Folders", "Folder");
    for (uint64_t number = 0; const Folder& folder : layout_.folders) {
      out_ << "<tr><th><a href=\"#F" << number++ << "\">" << label_of(folder) << "</a></th>";
      write_cells(folder.totals);
    }
    out_ << "</table></div>\n";
  }

  void write_files() {
    open_table("Files", "File");
    for (uint64_t number = 0; const Folder& folder : layout_.folders) {
      out_ << "<tbody id=\"F" << number++ << "\">\n";
      if (layout_.folders.size() > 1) {
        out_ << "<tr class=\"folder\"><th>" << label_of(folder) << "</th>";
        write_cells(folder.totals);
      }
      for (const ReportedFile* file : folder.files) {
        out_ << "<tr><th><a href=\"" << address_of(*file) << "\">" << Text{name_of_file(file->path)}
             << "</a></th>";
        write_cells(file->listing.totals);
      }
      out_ << "</tbody>\n";
    }
    out_ << "</table></div>\n";
  }

  void write_item(const ReportedFile& file, std::string_view what, const LineSet& lines) {
    const std::string page = address_of(file);
    out_ << "<li><a href=\"" << page << "\">" << Text{layout_.shortened(file.path)}
         << "</a>: " << what;
    write_ranges(bridged(lines, file.listing.lines), page, out_);
    out_ << "</li>\n";
  }

  void write_patch() {
    out_ << "<h2>Changed lines: " << share_of(report_.patch->lines) << "</h2>\n<ul>\n";
    for (const ReportedFile& file : report_.files) {
      const Figure figure = figure_of(file.changed);
      if (figure.count == 0) continue;
      write_item(file, share_of(figure) + (figure.missed() > 0 ? ", missing " : ""),
                 missed_of(file.changed));
    }
    out_ << "</ul>\n";
  }

  void write_baseline() {
    out_ << "<h2>Against the baseline: " << counted(report_.baseline->lost, "line") << " lost, "
         << report_.baseline->gained << " gained</h2>\n<ul>\n";
    for (const ReportedFile& file : report_.files) {
      if (!file.lost.empty()) write_item(file, "lost ", file.lost);
      if (!file.gained.empty()) write_item(file, "gained ", file.gained);
    }
    out_ << "</ul>\n";
  }

  const Report& report_;
  const Layout& layout_;
  std::vector<Metric> metrics_;
  Sink& out_;
};

}  // namespace

void write_index(const Report& report, const Layout& layout, Sink& out) {
  IndexWriter(report, layout, out).write();
}

}  // namespace proflens::coverage::report::html
