#include "workspace/coverage_report.hpp"

#include <algorithm>

#include "base/demangle/demangle.hpp"

namespace proflens {
namespace {

using namespace coverage::report;
using File = json::CoverageFile;

template <typename Item, typename Convert>
auto stream_of(const std::vector<Item>& items, Convert convert) {
  return json::Stream<std::invoke_result_t<Convert, const Item&>>{
      items.size(), [&items, convert](size_t index) { return convert(items[index]); }};
}

json::Spliced<json::SourcePlace> place_json(const Place& place, const Report& report) {
  json::SourcePlace fields{place.start.line, place.start.column, place.end.line, place.end.column};
  if (place.is_in_macro()) {
    fields.macro = json::SourcePlace::Macro{report.paths[place.macro_file], place.in_macro.line,
                                            place.in_macro.column};
  }
  return {fields};
}

std::optional<Count> side_json(coverage::Side side) {
  return side.is_folded ? std::nullopt : std::optional(Count{side.count});
}

File file_json(const ReportedFile& reported, const Report& report) {
  const FileListing& listing = reported.listing;
  File file{.path = reported.path,
            .source_status = reported.source_status,
            .totals = listing.totals,
            .excluded_lines = listing.excluded_lines};
  if (file.source_status == SourceStatus::Used || file.source_status == SourceStatus::Stale)
    file.source = reported.source.location;
  if (report.patch)
    file.changed = File::Changed{{figure_of(reported.changed)}, missed_of(reported.changed)};
  if (report.baseline) {
    file.lost.emplace(reported.lost);
    file.gained.emplace(reported.gained);
  }
  file.lines = stream_of(listing.lines, [](const CountedLines& run) {
    return File::Lines{run.range.first, run.range.last, {run.count}};
  });
  file.functions = stream_of(listing.functions, [&report](const ListedFunction& function) {
    return File::Function{function.name,
                          demangle_symbol(function.name),
                          place_json({function.span.start, function.span.end}, report),
                          {function.count},
                          function.instantiations};
  });
  file.regions = stream_of(listing.regions, [&report](const ListedRegion& region) {
    return File::Region{place_json(region.place, report), {region.count}};
  });
  file.branches = stream_of(listing.branches, [&report](const ListedBranch& branch) {
    return File::Branch{place_json(branch.place, report), side_json(branch.if_true),
                        side_json(branch.if_false)};
  });
  file.conditions = stream_of(listing.conditions, [&report](const ListedCondition& condition) {
    return File::Condition{place_json(condition.place, report), condition.is_covered};
  });
  return file;
}

}  // namespace

json::CoverageDocument coverage_json(const Report& report, const Measurement& measurement,
                                     const Measurement* baseline) {
  using Document = json::CoverageDocument;
  Document document{.diagnostics = diagnostics_json(measurement),
                    .totals = report.totals,
                    .filtered = {report.ignored, report.excluded},
                    .programs = measurement.programs,
                    .set_aside = measurement.account.set_aside};
  if (baseline != nullptr)
    std::ranges::move(diagnostics_json(*baseline), std::back_inserter(document.diagnostics));
  for (const Diagnostic& finding : report.findings.kept())
    document.diagnostics.push_back({std::nullopt, {diagnostic_json(finding)}});
  if (const auto& patch = report.patch)
    document.patch = Document::Patch{patch->lines, patch->other_files};
  if (const auto& before = report.baseline)
    document.baseline = Document::Baseline{before->lines, before->lost, before->gained};
  document.files = stream_of(
      report.files, [&report](const ReportedFile& file) { return file_json(file, report); });
  document.files.has_line_for_each = true;
  return document;
}

}  // namespace proflens
