#pragma once

#include "base/json/parser.hpp"
#include "tables/listing.hpp"
#include "workspace/open_coverage.hpp"

// What the page shows of one file, or of a part that is opened in it.
namespace proflens {

struct ExcerptRequest {
  struct Use {
    uint32_t line = 0;
    uint32_t column = 0;
    JSON_INLINE_FIELDS(line, column)
  };

  coverage::FileIndex file = 0;
  /// Only this one of the file's instantiations, by its id.
  std::optional<uint32_t> instantiation;
  /// Where a macro is used in that, where one is used in its expansion, and so on.
  std::vector<Use> uses;
  JSON_FIELDS(ExcerptRequest, file, instantiation, uses)
};

namespace json {

struct CoverageExcerpt {
  std::string_view path;
  uint32_t first_line = 1;
  /// The lines from the first on. Null without the source.
  std::optional<std::vector<std::string>> text;
  /// How many columns of line 1 come before its text.
  uint32_t lead_columns = 0;
  Spliced<CoverageListing> listing;
  coverage::report::LineSet partial_lines;
  /// The regions that never ran, where the text cannot show them.
  std::vector<SourcePlace> missed_regions;
  /// Those that can be opened. A stored report has none, nor instantiations and decisions.
  std::vector<SourcePlace> macro_uses;
  bool has_details = false;
  /// What `listing` refers to, if that is not in the report.
  std::shared_ptr<const coverage::report::FileListing> own_listing;
  JSON_FIELDS(CoverageExcerpt, path, first_line, text, lead_columns, listing, partial_lines,
              missed_regions, macro_uses, has_details)
};

struct Instantiation {
  uint32_t id = 0;
  std::string display;
  Count count{};
  coverage::report::Totals totals;
  JSON_FIELDS(Instantiation, id, display, count, totals)
};

struct TestVector {
  /// For each condition, "T", "F", or "-" if it is not evaluated.
  std::string values;
  bool result = false;
  JSON_FIELDS(TestVector, values, result)
};

struct DecisionTable {
  struct Condition {
    Spliced<SourcePlace> place;
    /// Empty without the source.
    std::string code;
    bool is_constant = false;
    /// The two of `executed` that cover it, or none.
    std::vector<uint32_t> pair;
    /// If it is not covered, the tests that would do that.
    std::vector<TestVector> missing;
    JSON_INLINE_FIELDS(place, code, is_constant, pair, missing)
  };

  /// The instantiation that it is of.
  std::string function;
  std::vector<Condition> conditions;
  std::vector<TestVector> executed;
  JSON_FIELDS(DecisionTable, function, conditions, executed)
};

}  // namespace json

/// The answer refers to the open coverage.
json::OrBadRequest<json::CoverageExcerpt> excerpt_json(const OpenCoverage& open,
                                                       const ExcerptRequest& request);
/// Of the functions whose bodies start on this line of the file.
json::OrBadRequest<Rows<json::Instantiation>> instantiations_json(const OpenCoverage& open,
                                                                  const ExcerptRequest& request,
                                                                  uint32_t line, Page page);
/// One for each decision of each instantiation that has a condition on this line of the excerpt.
json::OrBadRequest<Rows<json::DecisionTable>> decisions_json(const OpenCoverage& open,
                                                             const ExcerptRequest& request,
                                                             uint32_t line, Page page);

}  // namespace proflens
