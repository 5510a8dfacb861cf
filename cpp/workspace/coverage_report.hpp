#pragma once

#include "coverage/report/report.hpp"
#include "workspace/measurement_report.hpp"

// The JSON of `proflens coverage`. docs/coverage.md explains the fields.
namespace proflens {
namespace json {

struct SourcePlace {
  struct Macro {
    std::string_view path;
    uint32_t line = 0;
    uint32_t column = 0;
    JSON_INLINE_FIELDS(path, line, column)
  };

  uint32_t line = 0;
  uint32_t column = 0;
  uint32_t end_line = 0;
  uint32_t end_column = 0;
  Omittable<Macro> macro;
  JSON_FIELDS(SourcePlace, line, column, end_line, end_column, macro)
};

struct CoveredLines {
  uint32_t first = 0;
  uint32_t last = 0;
  Count count{};
  JSON_FIELDS(CoveredLines, first, last, count)
};

struct CoveredFunction {
  std::string_view name;
  std::string display;
  Spliced<SourcePlace> place;
  Count count{};
  uint32_t instantiations = 0;
  JSON_FIELDS(CoveredFunction, name, display, place, count, instantiations)
};

struct CoveredRegion {
  Spliced<SourcePlace> place;
  Count count{};
  JSON_FIELDS(CoveredRegion, place, count)
};

struct CoveredBranch {
  Spliced<SourcePlace> place;
  /// Null if the side is folded.
  std::optional<Count> true_;
  std::optional<Count> false_;
  JSON_FIELDS(CoveredBranch, place, true_, false_)
};

struct CoveredCondition {
  Spliced<SourcePlace> place;
  bool covered = false;
  JSON_FIELDS(CoveredCondition, place, covered)
};

struct CoverageFileSummary {
  struct Changed {
    Spliced<coverage::report::Figure> figure;
    coverage::report::LineSet lines;
    coverage::report::LineSet missed;
    JSON_INLINE_FIELDS(figure, lines, missed)
  };

  std::string_view path;
  std::optional<std::string_view> source;
  coverage::report::SourceStatus source_status{};
  coverage::report::Totals totals;
  Omittable<Changed> changed;
  Omittable<coverage::report::Figure> baseline_lines;
  Omittable<coverage::report::LineSet> lost;
  Omittable<coverage::report::LineSet> gained;
  JSON_FIELDS(CoverageFileSummary, path, source, source_status, totals, changed, baseline_lines,
              lost, gained)
  JSON_REQUIRED(path)
};

/// The lists of a file or of a part of one, but for the regions.
struct CoverageListing {
  coverage::report::LineSet excluded_lines;
  Stream<CoveredLines> lines;
  Stream<CoveredFunction> functions;
  Stream<CoveredBranch> branches;
  Stream<CoveredCondition> conditions;
  Stream<SourcePlace> missed_text;
  JSON_FIELDS(CoverageListing, excluded_lines, lines, functions, branches, conditions, missed_text)
  JSON_REQUIRED(lines)
};

struct CoverageFile {
  Spliced<CoverageFileSummary> summary;
  Spliced<CoverageListing> listing;
  Stream<CoveredRegion> regions;
  Omittable<std::string> text;
  JSON_FIELDS(CoverageFile, summary, listing, regions, text)
};

struct CoverageSummary {
  struct Filtered {
    std::vector<std::string_view> ignored_files;
    coverage::report::Totals by_markers;
    JSON_INLINE_FIELDS(ignored_files, by_markers)
  };
  struct Patch {
    coverage::report::Figure lines;
    std::vector<std::string> other_files;
    JSON_INLINE_FIELDS(lines, other_files)
  };
  struct Baseline {
    coverage::report::Figure lines;
    uint64_t lost = 0;
    uint64_t gained = 0;
    JSON_INLINE_FIELDS(lines, lost, gained)
  };

  std::vector<FileDiagnostic> diagnostics;
  coverage::report::Totals totals;
  Omittable<Patch> patch;
  Omittable<Baseline> baseline;
  Filtered filtered;
  JSON_FIELDS(CoverageSummary, diagnostics, totals, patch, baseline, filtered)
};

struct CoverageDocument {
  static constexpr std::string_view kKind = "coverage";

  uint32_t schema = kSchemaVersion;
  /// Tells it from other JSON by its start.
  std::string_view document = kKind;
  Spliced<CoverageSummary> summary;
  std::vector<ProgramReport> programs;
  std::vector<SetAsideFile> set_aside;
  Stream<CoverageFile> files;
  JSON_FIELDS(CoverageDocument, schema, document, summary, programs, set_aside, files)
  JSON_REQUIRED(schema, files)
};

}  // namespace json

/// What a report says of the inputs that it was made from.
struct Provenance {
  std::vector<json::FileDiagnostic> diagnostics;
  std::vector<json::ProgramReport> programs;
  std::vector<SetAsideFile> set_aside;
};

/// `baseline` is null if there is none.
Provenance provenance_of(const Measurement& measurement, const Measurement* baseline);

// These refer to the report and to the listing.
json::SourcePlace place_json(const coverage::report::Place& place,
                             const coverage::report::Report& report);
json::CoveredBranch branch_json(const coverage::report::ListedBranch& branch,
                                const coverage::report::Report& report);
json::CoverageListing listing_json(const coverage::report::FileListing& listing,
                                   const coverage::report::Report& report);
json::CoverageFileSummary summary_json(const coverage::report::ReportedFile& file,
                                       const coverage::report::Report& report);
json::CoverageSummary summary_json(const coverage::report::Report& report,
                                   std::vector<json::FileDiagnostic> diagnostics);

/// With `read`, each file whose source is used has its text.
json::CoverageDocument coverage_json(const coverage::report::Report& report, Provenance provenance,
                                     coverage::report::ReadSource read = {});

}  // namespace proflens
