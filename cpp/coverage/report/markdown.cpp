#include <algorithm>

#include "base/diagnostics/wording.hpp"
#include "base/escape.hpp"
#include "base/markdown.hpp"
#include "coverage/report/formats.hpp"
#include "coverage/report/layout.hpp"

namespace proflens::coverage::report {
namespace {

// With these, three tables stay within the 65,536 characters of a comment on GitHub.
constexpr size_t kMostRows = 50;
constexpr size_t kMostRanges = 10;

std::string ranges_text(const LineSet& set, const ReportedFile& file) {
  const LineSet ranges = bridged(set, file.listing.lines);
  std::string text;
  for (size_t index = 0; index < std::min(ranges.size(), kMostRanges); ++index)
    text += (index > 0 ? ", " : "") + text_of(ranges[index]);
  if (ranges.size() > kMostRanges)
    text += " and " + std::to_string(ranges.size() - kMostRanges) + " more";
  return text;
}

class MarkdownWriter {
 public:
  MarkdownWriter(const Report& report, Sink& out)
      : report_(report), layout_(layout_of(report)), out_(out) {}

  void write() {
    const std::vector<Metric> metrics = metrics_of(report_.totals);
    out_ << "## Coverage: " << percent_of(report_.totals.lines) << " of lines\n\n"
         << "| | Covered | Of | Share |\n| :-- | --: | --: | --: |\n";
    for (const Metric& metric : metrics) {
      const Figure figure = report_.totals.*metric.figure;
      out_ << "| " << metric.title << " | " << figure.covered << " | " << figure.count << " | "
           << percent_of(figure) << " |\n";
    }
    for (const Diagnostic& finding : report_.findings.kept()) {
      if (finding.code() == Code::ThresholdMissed)
        out_ << "\n**Failed:** " << message_of(finding) << ".\n";
    }
    if (report_.patch) write_patch();
    if (report_.baseline) write_baseline();
    write_files(metrics);
    for (const std::string& remark : remarks_on(report_)) out_ << "\n" << remark << "\n";
  }

 private:
  using Files = std::vector<const ReportedFile*>;

  /// Those that `is_listed` takes, the heaviest first.
  Files files_by(const auto& is_listed, const auto& weight) const {
    std::vector<std::pair<uint64_t, const ReportedFile*>> weighed;
    for (const ReportedFile& file : report_.files) {
      if (is_listed(file)) weighed.emplace_back(UINT64_MAX - weight(file), &file);
    }
    std::ranges::sort(weighed);
    Files files;
    for (const auto& [order, file] : weighed) files.push_back(file);
    return files;
  }

  void write_rows(std::string_view heading, const Files& files, const auto& cells) {
    if (files.empty()) return;
    out_ << "\n" << heading << "\n";
    for (const ReportedFile* file : std::span(files).first(std::min(files.size(), kMostRows)))
      out_ << "| " << code_span(layout_.shortened(file->path)) << " | " << cells(*file) << " |\n";
    if (files.size() > kMostRows)
      out_ << "\nAnd " << counted(files.size() - kMostRows, "more file") << ".\n";
  }

  void write_patch() {
    out_ << "\n### Changed lines: " << share_of(report_.patch->lines) << "\n";
    write_rows("| File | Covered | Missing lines |\n| :-- | --: | :-- |",
               files_by([](const ReportedFile& file) { return !file.changed.empty(); },
                        [](const ReportedFile& file) { return figure_of(file.changed).missed(); }),
               [](const ReportedFile& file) {
                 return share_of(figure_of(file.changed)) + " | " +
                        ranges_text(missed_of(file.changed), file);
               });
    if (const size_t others = report_.patch->other_files.size(); others > 0)
      out_ << "\nNot in the report: " << counted(others, "file") << " of the patch.\n";
  }

  void write_baseline() {
    const BaselineSummary& baseline = *report_.baseline;
    out_ << "\n### Against the baseline: " << counted(baseline.lost, "line") << " lost, "
         << baseline.gained << " gained\n\nLines in the baseline: " << share_of(baseline.lines)
         << ".\n";
    write_rows(
        "| File | Lost | Gained |\n| :-- | :-- | :-- |",
        files_by([](const ReportedFile& file) { return file.lost.size() + file.gained.size() > 0; },
                 [](const ReportedFile& file) { return size_of(file.lost); }),
        [](const ReportedFile& file) {
          return ranges_text(file.lost, file) + " | " + ranges_text(file.gained, file);
        });
  }

  void write_files(const std::vector<Metric>& metrics) {
    const auto has_misses = [&](const ReportedFile& file) {
      return std::ranges::any_of(metrics, [&](const Metric& metric) {
        return (file.listing.totals.*metric.figure).missed() > 0;
      });
    };
    const Files files = files_by(
        has_misses, [](const ReportedFile& file) { return file.listing.totals.lines.missed(); });
    if (files.empty()) return;
    std::string heading = "| File |";
    std::string rule = "| :-- |";
    for (const Metric& metric : metrics) {
      heading.append(" ").append(metric.title).append(" |");
      rule += " --: |";
    }
    out_ << "\n<details><summary>Not fully covered: " << files.size() << " of "
         << counted(report_.files.size(), "file") << "</summary>\n";
    write_rows(heading + " Missing lines |\n" + rule + " :-- |", files,
               [&](const ReportedFile& file) {
                 std::string cells;
                 for (const Metric& metric : metrics)
                   cells += percent_of(file.listing.totals.*metric.figure) + " | ";
                 return cells + ranges_text(missed_of(file.listing.lines), file);
               });
    out_ << "\n</details>\n";
  }

  const Report& report_;
  Layout layout_;
  Sink& out_;
};

}  // namespace

void write_markdown(const Report& report, Sink& out) { MarkdownWriter(report, out).write(); }

}  // namespace proflens::coverage::report
