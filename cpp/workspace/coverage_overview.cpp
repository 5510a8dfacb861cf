#include "workspace/coverage_overview.hpp"

#include "base/demangle/demangle.hpp"
#include "base/names/symbol_name.hpp"
#include "coverage/browse/gaps.hpp"
#include "coverage/report/layout.hpp"
#include "coverage/report/path_ends.hpp"
#include "tables/rows_of.hpp"
#include "workspace/quotes.hpp"

namespace proflens {
namespace {

using namespace coverage::report;
namespace browse = coverage::browse;

}  // namespace

json::CoverageOverview overview_json(const OpenCoverage& open) {
  const Report& report = open.report();
  const Layout layout = layout_of(report);
  json::CoverageOverview overview{open.has_figures(),
                                  {summary_json(report, open.provenance().diagnostics)},
                                  layout.root,
                                  browse::dependencies_in(report, layout.root)};
  for (const Folder& folder : layout.folders) {
    for (const ReportedFile* file : folder.files)
      overview.files.push_back({file->index, {summary_json(*file, report)}});
  }
  return overview;
}

Rows<json::IdleFunction> idle_functions_json(const OpenCoverage& open, Page page) {
  return rows_of(browse::idle_functions_of(open.report()), page,
                 [](const browse::IdleFunction& idle) {
                   return json::IdleFunction{{{idle.file->path, idle.function->span.start.line}},
                                             demangle_symbol(idle.function->name),
                                             idle.lines};
                 });
}

Rows<json::OneSidedBranch> one_sided_branches_json(const OpenCoverage& open, Page page) {
  const Report& report = open.report();
  Quotes quotes(open);
  return rows_of(browse::one_sided_branches_of(report), page,
                 [&](const browse::OneSidedBranch& one) {
                   const Place& place = one.branch->place;
                   return json::OneSidedBranch{one.file->path,
                                               {branch_json(*one.branch, report)},
                                               quotes.of(one.file->index, place.start, place.end)};
                 });
}

std::optional<json::SourceLine> locate_function(const OpenCoverage& open, std::string_view name) {
  const coverage::Coverage* const model = open.model();
  if (model == nullptr) return std::nullopt;
  const auto [unit, symbol] = split_file_prefix(name);
  for (const coverage::Function& function : model->functions) {
    const std::string& path = model->files[function.main_file()].path;
    // The model leaves the file out of a local function's name if that is where the function is.
    if (function.name == name ||
        (!unit.empty() && function.name == symbol && name_of_file(path) == name_of_file(unit)))
      return json::SourceLine{path, function.start().line};
  }
  return std::nullopt;
}

}  // namespace proflens
