#pragma once

#include "coverage/browse/dependencies.hpp"
#include "tables/listing.hpp"
#include "workspace/open_coverage.hpp"

// What the page shows of all files together. Each refers to the open coverage.
namespace proflens {
namespace json {

struct OverviewFile {
  coverage::FileIndex id = 0;
  Spliced<CoverageFileSummary> summary;
  JSON_FIELDS(OverviewFile, id, summary)
};

struct CoverageOverview {
  bool has_figures = false;
  Spliced<CoverageSummary> summary;
  /// What the paths of the project's own files start with.
  std::string_view root;
  coverage::browse::Dependencies dependencies;
  /// Those in which anything is counted.
  std::vector<OverviewFile> files;
  JSON_FIELDS(CoverageOverview, has_figures, summary, root, dependencies, files)
};

struct SourceLine {
  std::string_view path;
  uint32_t line = 0;
  JSON_FIELDS(SourceLine, path, line)
};

struct IdleFunction {
  Spliced<SourceLine> at;
  std::string display;
  uint64_t lines = 0;
  JSON_FIELDS(IdleFunction, at, display, lines)
};

struct OneSidedBranch {
  std::string_view path;
  Spliced<CoveredBranch> branch;
  /// Empty without the source.
  std::string code;
  JSON_FIELDS(OneSidedBranch, path, branch, code)
};

}  // namespace json

json::CoverageOverview overview_json(const OpenCoverage& open);
Rows<json::IdleFunction> idle_functions_json(const OpenCoverage& open, Page page);
Rows<json::OneSidedBranch> one_sided_branches_json(const OpenCoverage& open, Page page);
/// Where the function starts that a profile has by this name.
std::optional<json::SourceLine> locate_function(const OpenCoverage& open, std::string_view name);

}  // namespace proflens
