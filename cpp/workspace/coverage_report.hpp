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

struct CoverageFile {
  struct Lines {
    uint32_t first = 0;
    uint32_t last = 0;
    Count count{};
    JSON_INLINE_FIELDS(first, last, count)
  };
  struct Function {
    std::string_view name;
    std::string display;
    Spliced<SourcePlace> place;
    Count count{};
    uint32_t instantiations = 0;
    JSON_INLINE_FIELDS(name, display, place, count, instantiations)
  };
  struct Region {
    Spliced<SourcePlace> place;
    Count count{};
    JSON_INLINE_FIELDS(place, count)
  };
  struct Branch {
    Spliced<SourcePlace> place;
    /// Null if the side is folded.
    std::optional<Count> true_;
    std::optional<Count> false_;
    JSON_INLINE_FIELDS(place, true_, false_)
  };
  struct Condition {
    Spliced<SourcePlace> place;
    bool covered = false;
    JSON_INLINE_FIELDS(place, covered)
  };
  struct Changed {
    Spliced<coverage::report::Figure> figure;
    coverage::report::LineSet missed;
    JSON_INLINE_FIELDS(figure, missed)
  };

  std::string_view path;
  std::optional<std::string_view> source;
  coverage::report::SourceStatus source_status{};
  coverage::report::Totals totals;
  coverage::report::LineSet excluded_lines;
  Omittable<Changed> changed;
  Omittable<coverage::report::LineSet> lost;
  Omittable<coverage::report::LineSet> gained;
  Stream<Lines> lines;
  Stream<Function> functions;
  Stream<Region> regions;
  Stream<Branch> branches;
  Stream<Condition> conditions;
  JSON_FIELDS(CoverageFile, path, source, source_status, totals, excluded_lines, changed, lost,
              gained, lines, functions, regions, branches, conditions)
};

struct CoverageDocument {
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

  uint32_t schema = kSchemaVersion;
  std::vector<FileDiagnostic> diagnostics;
  coverage::report::Totals totals;
  Omittable<Patch> patch;
  Omittable<Baseline> baseline;
  Filtered filtered;
  std::vector<ProgramReport> programs;
  std::vector<SetAsideFile> set_aside;
  Stream<CoverageFile> files;
  JSON_FIELDS(CoverageDocument, schema, diagnostics, totals, patch, baseline, filtered, programs,
              set_aside, files)
};

}  // namespace json

/// It refers to the report. `baseline` is null if there is none.
json::CoverageDocument coverage_json(const coverage::report::Report& report,
                                     const Measurement& measurement, const Measurement* baseline);

}  // namespace proflens
