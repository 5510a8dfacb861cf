#include <algorithm>

#include "base/diagnostics/wording.hpp"
#include "base/escape.hpp"
#include "coverage/report/formats.hpp"
#include "coverage/report/layout.hpp"
#include "coverage/report/path_ends.hpp"

namespace proflens::coverage::report {
namespace {

constexpr size_t kWidth = 100;
constexpr size_t kIndentBelow = 6;
/// A longer name has a line to itself.
constexpr size_t kWidestName = 30;
constexpr size_t kWidestPath = 50;
constexpr std::string_view kWidestPercent = "100.0%";

size_t width_of(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; });
}

/// A table whose rows have a name, figures, and ranges of lines that wrap in their column.
class Table {
 public:
  struct Row {
    std::string name;
    std::vector<std::string> figures;
    std::vector<std::string> ranges;
  };

  void add(std::string name, std::vector<std::string> figures = {}, const LineSet& lines = {}) {
    Row& row = rows_.emplace_back(Row{std::move(name), std::move(figures)});
    for (const LineRange range : lines) row.ranges.push_back(text_of(range));
  }
  void add_row(Row row) { rows_.push_back(std::move(row)); }

  void write(size_t widest_name, Sink& out) const {
    size_t name_width = 0;
    std::vector<size_t> widths;
    for (const Row& row : rows_) {
      if (row.figures.empty()) continue;
      name_width = std::max(name_width, std::min(width_of(row.name), widest_name));
      widths.resize(row.figures.size(), kWidestPercent.size());
      for (size_t column = 0; column < widths.size(); ++column)
        widths[column] = std::max(widths[column], row.figures[column].size());
    }
    for (const Row& row : rows_) {
      out << row.name;
      if (!row.figures.empty()) write_cells(row, name_width, widths, out);
      out << "\n";
    }
  }

 private:
  static void write_cells(const Row& row, size_t name_width, std::span<const size_t> widths,
                          Sink& out) {
    const size_t used = width_of(row.name);
    out << (used > name_width ? "\n" + std::string(name_width, ' ')
                              : std::string(name_width - used, ' '));
    size_t indent = name_width + 2;
    for (size_t column = 0; column < widths.size(); ++column) {
      out << std::string(widths[column] + 2 - row.figures[column].size(), ' ')
          << row.figures[column];
      indent += widths[column] + 2;
    }
    size_t length = 0;
    for (const std::string& range : row.ranges) length += range.size() + 2;
    // A list that would take many lines of its narrow column goes below the row.
    const bool goes_below = indent + length / 2 > kWidth;
    if (goes_below) indent = kIndentBelow;
    size_t reached = 0;
    for (const std::string& range : row.ranges) {
      if (reached == 0) {
        out << (goes_below ? "\n" + std::string(indent, ' ') : "  ");
        reached = indent;
      } else if (reached + range.size() + 3 > kWidth) {
        out << ",\n" << std::string(reached = indent, ' ');
      } else {
        out << ", ";
        reached += 2;
      }
      out << range;
      reached += range.size();
    }
  }

  std::vector<Row> rows_;
};

void write_files(const Report& report, const Layout& layout, Sink& out) {
  const std::vector<Metric> metrics = metrics_of(report.totals);
  const auto percents = [&](const Totals& totals) {
    std::vector<std::string> cells;
    cells.reserve(metrics.size());
    for (const Metric& metric : metrics) cells.push_back(percent_of(totals.*metric.figure));
    return cells;
  };
  Table table;
  Table::Row heading{"File", {}, {"Missing lines"}};
  for (const Metric& metric : metrics) heading.figures.emplace_back(metric.title);
  table.add_row(std::move(heading));
  for (const Folder& folder : layout.folders) {
    if (!folder.name.empty()) table.add(escaped(folder.name));
    for (const ReportedFile* file : folder.files) {
      const LineCounts& lines = file->listing.lines;
      table.add((folder.name.empty() ? "" : "  ") + escaped(name_of_file(file->path)),
                percents(file->listing.totals), bridged(missed_of(lines), lines));
    }
  }
  if (!layout.root.empty()) out << "In " << escaped(layout.root) << "\n\n";
  table.write(kWidestName, out);
  out << "\n";
}

void write_patch(const Report& report, const Layout& layout, Sink& out) {
  const PatchSummary& patch = *report.patch;
  out << "\nChanged lines: " << share_of(patch.lines) << "\n";
  Table table;
  for (const ReportedFile& file : report.files) {
    if (file.changed.empty()) continue;
    table.add("  " + escaped(layout.shortened(file.path)), {share_of(figure_of(file.changed))},
              bridged(missed_of(file.changed), file.listing.lines));
  }
  table.write(kWidestPath, out);
  if (patch.other_files.empty()) return;
  constexpr size_t kMostNamed = 5;
  out << "  Not in the report: " << counted(patch.other_files.size(), "file") << " of the patch";
  for (size_t index = 0; index < std::min(patch.other_files.size(), kMostNamed); ++index)
    out << (index == 0 ? " (" : ", ") << escaped(patch.other_files[index]);
  out << (patch.other_files.size() > kMostNamed ? ", ...)\n" : ")\n");
}

void write_baseline(const Report& report, const Layout& layout, Sink& out) {
  const BaselineSummary& baseline = *report.baseline;
  out << "\nAgainst the baseline's " << share_of(baseline.lines) << ": "
      << counted(baseline.lost, "line") << " lost, " << baseline.gained << " gained\n";
  Table table;
  for (const auto& [word, lines] :
       {std::pair("lost", &ReportedFile::lost), std::pair("gained", &ReportedFile::gained)}) {
    for (const ReportedFile& file : report.files) {
      if ((file.*lines).empty()) continue;
      table.add("  " + escaped(layout.shortened(file.path)), {word},
                bridged(file.*lines, file.listing.lines));
    }
  }
  table.write(kWidestPath, out);
}

}  // namespace

void write_text(const Report& report, Sink& out) {
  const Layout layout = layout_of(report);
  if (!layout.folders.empty()) write_files(report, layout, out);
  Table totals;
  for (const Metric& metric : metrics_of(report.totals)) {
    const Figure figure = report.totals.*metric.figure;
    totals.add_row({std::string(metric.title),
                    {percent_of(figure)},
                    {std::to_string(figure.covered) + " of " + std::to_string(figure.count)}});
  }
  totals.write(kWidestName, out);
  const std::vector<std::string> remarks = remarks_on(report);
  if (!remarks.empty()) out << "\n";
  for (const std::string& remark : remarks) out << remark << "\n";
  if (report.patch) write_patch(report, layout, out);
  if (report.baseline) write_baseline(report, layout, out);
}

}  // namespace proflens::coverage::report
