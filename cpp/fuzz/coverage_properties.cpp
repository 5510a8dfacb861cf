#include "fuzz/coverage_properties.hpp"

#include <algorithm>

#include "base/diagnostics/wording.hpp"
#include "base/json/writer.hpp"
#include "coverage/browse/dependencies.hpp"
#include "coverage/browse/gaps.hpp"
#include "coverage/browse/missing_tests.hpp"
#include "coverage/browse/scope.hpp"
#include "coverage/llvm/export.hpp"
#include "coverage/llvm/report.hpp"
#include "coverage/report/formats.hpp"
#include "coverage/report/html.hpp"
#include "fuzz/properties.hpp"
#include "tests/support/object_builder.hpp"
#include "workspace/measuring.hpp"
#include "workspace/stored_coverage.hpp"

namespace proflens::fuzz {
namespace {

namespace browse = coverage::browse;
namespace report = coverage::report;

/// A few bytes can name millions of lines, and writing each would be all that the fuzzer does.
constexpr uint64_t kMostLines = 2000;

bool is_short(const coverage::Function& function) {
  return std::ranges::all_of(function.regions, [](const coverage::Region& region) {
    return region.end.line <= kMostLines;
  });
}

void write_as_llvm_cov(const coverage::Coverage& measured,
                       std::span<const coverage::FileIndex> files) {
  collect([&](Sink& out) {
    coverage::llvm_cov::write_json(measured, files, {}, kOneThread, out);
    coverage::llvm_cov::write_lcov(measured, files, {}, kOneThread, out);
    coverage::llvm_cov::Report{measured, files, {.conditions = true}}.write_functions(out);
  });
}

/// Opens the scope as the page does, and then each macro that it uses, while `budget` lasts.
void browse_scope(const coverage::Coverage& measured, const report::Report& listed,
                  const browse::Scope& scope, int& budget) {
  if (scope.empty() || budget-- <= 0) return;
  browse::lines_spanned(measured, scope);
  for (const auto& condition : browse::list_scope(measured, scope, listed.exclusions).conditions) {
    if (budget-- <= 0) break;
    for (const auto& found : browse::decisions_on(measured, scope, condition.place.start.line)) {
      for (uint32_t index = 0; index < found.decision->conditions.size(); ++index)
        require(browse::tests_to_cover(*found.decision, index).size() <= 2, "two tests are enough");
    }
  }
  for (const report::Span& use : browse::macro_uses_in(measured, scope))
    browse_scope(measured, listed, browse::expansion_at(measured, scope, use.start), budget);
}

}  // namespace

void measure_and_write(std::string_view program, Bytes profile) {
  ProgramSet programs;
  programs.add("program", false, [&] { return std::make_unique<testing::StoredFile>(program); });
  std::vector<GivenProfile> profiles;
  if (!profile.empty())
    profiles.push_back({"run", false, [&](Buffer&) -> Result<Bytes> { return profile; }});
  const Measurement measurement =
      measure(std::move(programs), std::move(profiles), {}, {.needs_profile = false});
  if (!measurement.coverage)
    return require(measurement.reaches(Severity::Error), "a program without coverage says why");
  const coverage::Coverage& measured = *measurement.coverage;
  const report::Request everything{report::files_without(measured.files, {})};
  const report::Report listed = report::make_report(measured, everything, kOneThread);
  if (!std::ranges::all_of(measured.functions, is_short)) return;
  require_writable(listed);
  write_as_llvm_cov(measured, everything.files);
  int budget = 40;
  for (const coverage::FileIndex file : everything.files)
    browse_scope(measured, listed, browse::bodies_in(measured, file), budget);
}

void require_writable(const report::Report& listed) {
  if (listed.totals.lines.count > kMostLines) return;
  browse::idle_functions_of(listed);
  browse::one_sided_branches_of(listed);
  browse::dependencies_in(listed, "");
  const std::string text = collect([&](Sink& out) { report::write_text(listed, out); });
  require(!text.contains('\x1b'), "a listing has no escape");
  const std::string pages = collect([&](Sink& out) {
    const report::Layout layout = report::layout_of(listed);
    report::html::write_index(listed, layout, out);
    for (const report::ReportedFile& file : listed.files)
      report::html::write_page(listed, layout, file, "<script>\n<script>\n<script>\n", out);
  });
  require(!pages.contains("<script"), "a page has no script");
  collect([&](Sink& out) {
    report::write_markdown(listed, out);
    report::write_lcov(listed, report::LcovVersion::Two, kOneThread, out);
    report::write_cobertura(listed, kOneThread, out);
  });

  const auto stored = StoredCoverage::read(json::text_of(coverage_json(listed, {})));
  if (!stored)
    require(false, ("what is written can be read: " + message_of(stored.error())).c_str());
  const report::Report again = stored->report({report::files_without(stored->files(), {})});
  require(again.totals == listed.totals, "a stored report has the same totals");
}

}  // namespace proflens::fuzz
