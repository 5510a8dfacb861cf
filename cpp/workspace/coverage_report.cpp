#include "workspace/coverage_report.hpp"

#include <algorithm>

#include "base/demangle/demangle.hpp"

namespace proflens {
namespace {

using namespace coverage::report;

template <typename Item, typename Convert>
auto stream_of(const std::vector<Item>& items, const Convert& convert) {
  return json::Stream<std::invoke_result_t<Convert, const Item&>>{
      items.size(), [&items, convert](size_t index) { return convert(items[index]); }};
}

std::optional<Count> side_json(coverage::Side side) {
  return side.is_folded ? std::nullopt : std::optional(Count{side.count});
}

json::CoverageFile file_json(const ReportedFile& reported, const Report& report,
                             const ReadSource& read) {
  json::CoverageFile file{{summary_json(reported, report)},
                          {listing_json(reported.listing, report)}};
  file.regions = stream_of(reported.listing.regions, [&report](const ListedRegion& region) {
    return json::CoveredRegion{{place_json(region.place, report)}, {region.count}};
  });
  if (read && reported.source_status == SourceStatus::Used)
    file.text = read(reported.source.location);
  return file;
}

}  // namespace

Provenance provenance_of(const Measurement& measurement, const Measurement* baseline) {
  Provenance provenance{diagnostics_json(measurement), measurement.programs,
                        measurement.account.set_aside};
  if (baseline != nullptr)
    std::ranges::move(diagnostics_json(*baseline), std::back_inserter(provenance.diagnostics));
  return provenance;
}

json::SourcePlace place_json(const Place& place, const Report& report) {
  json::SourcePlace fields{place.start.line, place.start.column, place.end.line, place.end.column};
  if (place.is_in_macro()) {
    fields.macro = json::SourcePlace::Macro{report.paths[place.macro_file], place.in_macro.line,
                                            place.in_macro.column};
  }
  return fields;
}

json::CoveredBranch branch_json(const ListedBranch& branch, const Report& report) {
  return {
      {place_json(branch.place, report)}, side_json(branch.if_true), side_json(branch.if_false)};
}

json::CoverageListing listing_json(const FileListing& listing, const Report& report) {
  json::CoverageListing lists{listing.excluded_lines};
  lists.lines = stream_of(listing.lines, [](const CountedLines& run) {
    return json::CoveredLines{run.range.first, run.range.last, {run.count}};
  });
  lists.functions = stream_of(listing.functions, [&report](const ListedFunction& function) {
    return json::CoveredFunction{function.name,
                                 demangle_symbol(function.name),
                                 {place_json({function.span.start, function.span.end}, report)},
                                 {function.count},
                                 function.instantiations};
  });
  lists.branches = stream_of(listing.branches, [&report](const ListedBranch& branch) {
    return branch_json(branch, report);
  });
  lists.conditions = stream_of(listing.conditions, [&report](const ListedCondition& condition) {
    return json::CoveredCondition{{place_json(condition.place, report)}, condition.is_covered};
  });
  lists.missed_text = stream_of(listing.missed_text, [&report](const Span& span) {
    return place_json({span.start, span.end}, report);
  });
  return lists;
}

json::CoverageFileSummary summary_json(const ReportedFile& file, const Report& report) {
  json::CoverageFileSummary summary{
      .path = file.path, .source_status = file.source_status, .totals = file.listing.totals};
  if (file.source_status == SourceStatus::Used || file.source_status == SourceStatus::Stale)
    summary.source = file.source.location;
  if (report.patch) {
    auto& changed = summary.changed.emplace();
    changed = {{figure_of(file.changed)}, {}, missed_of(file.changed)};
    for (const CountedLines& run : file.changed) append(changed.lines, run.range);
  }
  if (report.baseline) {
    summary.baseline_lines = file.baseline_lines;
    summary.lost.emplace(file.lost);
    summary.gained.emplace(file.gained);
  }
  return summary;
}

json::CoverageSummary summary_json(const Report& report,
                                   std::vector<json::FileDiagnostic> diagnostics) {
  using Summary = json::CoverageSummary;
  Summary summary{.diagnostics = std::move(diagnostics),
                  .totals = report.totals,
                  .filtered = {report.ignored, report.excluded}};
  for (const Diagnostic& finding : report.findings.kept())
    summary.diagnostics.push_back({std::nullopt, {diagnostic_json(finding)}});
  if (const auto& patch = report.patch)
    summary.patch = Summary::Patch{patch->lines, patch->other_files};
  if (const auto& before = report.baseline)
    summary.baseline = Summary::Baseline{before->lines, before->lost, before->gained};
  return summary;
}

json::CoverageDocument coverage_json(const Report& report, Provenance provenance, ReadSource read) {
  json::CoverageDocument document{
      .summary = {summary_json(report, std::move(provenance.diagnostics))},
      .programs = std::move(provenance.programs),
      .set_aside = std::move(provenance.set_aside)};
  document.files =
      stream_of(report.files, [&report, read = std::move(read)](const ReportedFile& file) {
        return file_json(file, report, read);
      });
  document.files.has_line_for_each = true;
  return document;
}

}  // namespace proflens
