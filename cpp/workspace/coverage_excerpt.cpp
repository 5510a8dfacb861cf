#include "workspace/coverage_excerpt.hpp"

#include <algorithm>
#include <utility>

#include "base/names/symbol_name.hpp"
#include "coverage/browse/missing_tests.hpp"
#include "coverage/browse/scope.hpp"
#include "coverage/report/partial_lines.hpp"
#include "coverage/report/source_text.hpp"
#include "tables/rows_of.hpp"
#include "workspace/quotes.hpp"

namespace proflens {
namespace {

using namespace coverage::report;
using coverage::browse::Scope;
using json::bad_request;
using json::OrBadRequest;

bool is_whole_file(const ExcerptRequest& request) {
  return !request.instantiation && request.uses.empty();
}

/// Empty for a stored report, and for a file that has only macros.
OrBadRequest<Scope> scope_of(const OpenCoverage& open, const ExcerptRequest& request) {
  if (open.report().find(request.file) == nullptr)
    return bad_request("the report has no file with the id " + std::to_string(request.file));
  Scope scope;
  if (const coverage::Coverage* const model = open.model()) {
    scope = coverage::browse::bodies_in(*model, request.file);
    if (const auto wanted = request.instantiation)
      std::erase_if(scope, [&](const auto& body) { return body.function != *wanted; });
    for (const auto [line, column] : request.uses)
      scope = expansion_at(*model, scope, {line, column});
  }
  if (scope.empty() && !is_whole_file(request))
    return bad_request("the file has no such instantiation or macro");
  return scope;
}

json::TestVector vector_json(const coverage::TestVector& vector) {
  json::TestVector test{.result = vector.result};
  for (const coverage::Truth value : vector.conditions)
    test.values += "FT-"[std::to_underlying(value)];
  return test;
}

json::DecisionTable table_json(const coverage::Function& function,
                               const coverage::Decision& decision, const Report& report,
                               Quotes& quotes) {
  json::DecisionTable table{function_label(function.name)};
  for (const coverage::TestVector& vector : decision.executed)
    table.executed.push_back(vector_json(vector));
  for (uint32_t index = 0; index < decision.conditions.size(); ++index) {
    const coverage::Condition& condition = decision.conditions[index];
    auto& column = table.conditions.emplace_back();
    column = {{place_json({condition.start, condition.end}, report)},
              quotes.of(function.files[condition.file_id], condition.start, condition.end),
              condition.is_folded};
    if (condition.is_folded) continue;
    if (const auto pair = condition.independence_pair) {
      column.pair = {pair->first, pair->second};
    } else {
      std::ranges::transform(coverage::browse::tests_to_cover(decision, index),
                             std::back_inserter(column.missing), vector_json);
    }
  }
  return table;
}

}  // namespace

OrBadRequest<json::CoverageExcerpt> excerpt_json(const OpenCoverage& open,
                                                 const ExcerptRequest& request) {
  return scope_of(open, request).transform([&](const Scope& scope) {
    const Report& report = open.report();
    const coverage::Coverage* const model = open.model();
    const bool is_whole = is_whole_file(request);
    const auto own =
        is_whole ? nullptr
                 : std::make_shared<FileListing>(list_scope(*model, scope, report.exclusions));
    const FileListing& shown = is_whole ? report.find(request.file)->listing : *own;
    const coverage::FileIndex file = is_whole ? request.file : file_of(*model, scope);
    const LineRange range = is_whole ? LineRange{1, UINT32_MAX} : lines_spanned(*model, scope);

    json::CoverageExcerpt excerpt{.path = report.paths[file],
                                  .first_line = std::max(range.first, 1U),
                                  .listing = {listing_json(shown, report)},
                                  .partial_lines = partial_lines_of(shown),
                                  .has_details = model != nullptr,
                                  .own_listing = own};
    if (const auto text = open.text_of(file)) {
      const std::vector<std::string_view> lines = source_lines(*text, excerpt.path);
      const auto [first, end] = Page{excerpt.first_line - 1, range.size()}.within(lines.size());
      const auto wanted = std::span(lines).subspan(first, end - first);
      excerpt.text.emplace(wanted.begin(), wanted.end());
      excerpt.lead_columns = lead_columns(*text, excerpt.path);
    }
    for (const auto& [place, count] : shown.regions) {
      if (count == 0 && (place.is_in_macro() || !excerpt.text) &&
          contains(excerpt.partial_lines, place.start.line))
        excerpt.missed_regions.push_back(place_json(place, report));
    }
    for (const auto [start, end] :
         model != nullptr ? macro_uses_in(*model, scope) : std::vector<Span>())
      excerpt.macro_uses.push_back(place_json({start, end}, report));
    return excerpt;
  });
}

OrBadRequest<Rows<json::Instantiation>> instantiations_json(const OpenCoverage& open,
                                                            const ExcerptRequest& request,
                                                            uint32_t line, Page page) {
  return scope_of(open, request).transform([&](Scope bodies) {
    const coverage::Coverage* const model = open.model();
    std::erase_if(bodies, [&](const auto& body) {
      return model->functions[body.function].start().line != line;
    });
    return rows_of(bodies, page, [&](const coverage::browse::Stretch& body) {
      const coverage::Function& function = model->functions[body.function];
      return json::Instantiation{body.function,
                                 function_label(function.name),
                                 {function.count},
                                 list_scope(*model, Scope{body}, open.report().exclusions).totals};
    });
  });
}

OrBadRequest<Rows<json::DecisionTable>> decisions_json(const OpenCoverage& open,
                                                       const ExcerptRequest& request, uint32_t line,
                                                       Page page) {
  return scope_of(open, request).transform([&](const Scope& scope) {
    const coverage::Coverage* const model = open.model();
    if (model == nullptr) return Rows<json::DecisionTable>();
    Quotes quotes(open);
    return rows_of(decisions_on(*model, scope, line), page,
                   [&](const coverage::browse::FoundDecision& found) {
                     return table_json(model->functions[found.function], *found.decision,
                                       open.report(), quotes);
                   });
  });
}

}  // namespace proflens
