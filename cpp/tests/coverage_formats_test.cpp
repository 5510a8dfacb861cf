#include "coverage/report/changes.hpp"
#include "coverage/report/formats.hpp"
#include "coverage/report/gates.hpp"
#include "coverage/report/html.hpp"
#include "coverage/report/reasons.hpp"
#include "tests/support/counted_code.hpp"
#include "tests/support/expect.hpp"
#include "workspace/baseline.hpp"
#include "workspace/catalogues.hpp"
#include "workspace/coverage_report.hpp"

namespace proflens::testing {
namespace {

using namespace coverage;
using namespace coverage::report;

std::string lcov_of(const Report& report, LcovVersion version = LcovVersion::Two) {
  return collect([&](Sink& out) { write_lcov(report, version, kOneThread, out); });
}

void expect_in(const std::string& text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts)
    EXPECT_TRUE(text.contains(part)) << part << " is not in\n" << text;
}

TEST(CoverageText, ListsFilesByFolderWithTheirMissingLines) {
  const CountedCode code({"/ci/app/main.c", "/ci/app/src/a.c", "/usr/include/b.h"},
                         {{"main", {0}, {lines_run(1, 2, 1)}, {branch_at({1, 1}, 1, 0)}},
                          {"f", {1}, {lines_run(1, 2, 0)}},
                          {"g", {1}, {lines_run(5, 5, 0)}},
                          {"h", {1}, {lines_run(6, 6, 3)}},
                          {"i", {1}, {lines_run(8, 8, 0)}},
                          {"j", {2}, {lines_run(1, 1, 1)}}});
  EXPECT_EQ(collect([&](Sink& out) { write_text(code.report(), out); }), R"(In /ci/app/

File     Lines  Functions  Regions  Branches  Missing lines
main.c  100.0%     100.0%   100.0%     50.0%
src/
  a.c    20.0%      25.0%    25.0%         -  1-5, 8
/usr/include/
  b.h   100.0%     100.0%   100.0%         -

Lines       50.0%  4 of 8
Functions   50.0%  3 of 6
Regions     50.0%  3 of 6
Branches    50.0%  1 of 2

Without a source, and so without markers: 3 of 3 files.
)");
}

TEST(CoverageLcov, StatesNothingThatGenhtmlTakesForAContradiction) {
  // A lambda that never ran, on lines that did; a branch that was not reached, on such a line too.
  const CountedCode code(
      {"a.c"}, {{"main",
                 {0},
                 {lines_run(1, 6, 1)},
                 {branch_at({4, 1}, 1, 0), branch_at({5, 1}, 0, 0), branch_at({6, 1}, 1, kFolded)}},
                {"lambda", {0}, {{{2, 5}, {2, 9}, 0}}},
                {"main", {0}, {lines_run(8, 8, 0)}}});
  EXPECT_EQ(lcov_of(code.report()),
            "SF:a.c\nFN:1,6,main\nFN:2,1,lambda\nFN:8,8,main.1\n"
            "FNDA:1,main\nFNDA:0,lambda\nFNDA:0,main.1\nFNF:3\nFNH:1\n"
            "BRDA:4,0,0,1\nBRDA:4,0,1,0\nBRDA:6,0,0,-\nBRDA:6,0,1,-\nBRDA:6,1,0,1\nBRF:5\nBRH:2\n"
            "DA:1,1\nDA:2,1\nDA:3,1\nDA:4,1\nDA:5,1\nDA:6,1\nDA:8,0\nLF:7\nLH:6\nend_of_record\n");
  expect_in(lcov_of(code.report(), LcovVersion::One), {"FN:1,main\nFN:2,lambda\nFN:8,main.1\n"});
}

TEST(CoverageFormats, KeepTheUsersTextAsText) {
  CountedCode code({"../<b>|`\"\x1b\n.c"}, {{"<i>&", {0}, {lines_run(1, 1, 0)}}});
  code.sources[code.coverage.files[0].path] = "<script>\xff";
  const Report report = code.report();
  const Layout layout = layout_of(report);
  expect_in(lcov_of(report), {"\x1b?.c\n"});
  expect_in(collect([&](Sink& out) { write_text(report, out); }), {"<b>|`\"\\x1b\\x0a.c"});
  expect_in(collect([&](Sink& out) { write_markdown(report, out); }),
            {"| `<b>\\x7c\\x60\"\\x1b\\x0a.c` |"});
  const std::string_view name = "&lt;b&gt;|`&quot;\\x1b\\x0a.c";
  expect_in(collect([&](Sink& out) { write_cobertura(report, kOneThread, out); }),
            {name, "name=\"&lt;i&gt;&amp;\""});
  expect_in(collect([&](Sink& out) { html::write_index(report, layout, out); }), {name});
  expect_in(collect([&](Sink& out) {
              html::write_page(report, layout, report.files[0], "<script>\xff", out);
            }),
            {name, "&lt;i&gt;&amp;", "&lt;script&gt;\\xff"});
}

TEST(CoverageHtml, NamesPagesThatStayInTheirFolderAndApart) {
  std::set<std::string> names;
  for (const char* path : {"../../a.c", "/a.c", "/A.c", "..\\a.c", "..", "", "a.profraw"}) {
    const std::string name = html::page_name(path);
    EXPECT_TRUE(html::is_page_name(name) && names.insert(name).second) << name;
    EXPECT_EQ(name.find_first_of("./\\"), name.size() - 5) << name;
  }
  EXPECT_FALSE(html::is_page_name("my-notes.html"));
}

TEST(CoverageHtml, MarksWhatALineLacks) {
  const CountedCode code({"a.c"}, {{"f",
                                    {0},
                                    {lines_run(1, 4, 1), {{2, 6}, {2, 8}, 0}, lines_run(3, 3, 0)},
                                    {branch_at({2, 2}, 0, 1)}}});
  const Report report = code.report();
  const auto page = [&](std::optional<std::string_view> source) {
    return collect([&](Sink& out) {
      html::write_page(report, layout_of(report), report.files[0], source, out);
    });
  };
  expect_in(
      page("{\r\n\tx ? é : b;\r\nc\r\n}"),
      {R"(id="L1" class="covered")", R"(id="L2" class="partial")",
       "<code>\tx ? <mark>é</mark> : b;</code>", "Branch never true, column 2: <code>x</code>"});
  expect_in(page(std::nullopt), {"The source was not found", "Region never ran, column 6"});
}

TEST(CoverageBaseline, GivesTheLinesLostAndGained) {
  const auto run = [](uint64_t first, uint64_t second) {
    return std::vector<CountedFunction>{{"f", {0}, {lines_run(1, 2, first)}},
                                        {"g", {0}, {lines_run(4, 6, second)}}};
  };
  auto today = run(0, 1);
  today.push_back({"unknown_to_the_baseline", {0}, {lines_run(8, 8, 1)}});
  const CountedCode code({"a.c"}, today);
  Report report = code.report();
  add_baseline(report, CountedCode({"a.c"}, run(1, 0)).coverage, kOneThread);
  EXPECT_EQ(report.files[0].lost, (LineSet{{1, 2}}));
  EXPECT_EQ(report.files[0].gained, (LineSet{{4, 6}}));
  expect_in(collect([&](Sink& out) { write_markdown(report, out); }),
            {"2 lines lost, 3 gained", "40.0% (2 of 5)", "| `a.c` | 1-2 | 4-6 |"});
}

TEST(CoverageBaseline, TakesChangedFunctionsForGranted) {
  const auto stale = std::ranges::find_if(all_reasons(), [](Reason reason) {
    return reason.entry().code == Code::StaleFunction &&
           reason.entry().severity == Severity::Warning;
  });
  Measurement current;
  current.program_findings.emplace_back().add(Diagnostic(FileReason::Truncated));
  Measurement baseline{.program_findings = current.program_findings};
  baseline.program_findings[0].add(Diagnostic(*stale));
  baseline.findings.add(Diagnostic(FileReason::NoProfileFound));
  quieten_baseline(baseline, current);
  EXPECT_EQ(reasons_of(baseline.program_findings[0]), Ids{});
  EXPECT_EQ(reasons_of(baseline.findings), (Ids{"no-profile-found", "baseline-of-other-build"}));
  expect_reason(baseline.findings, ReportReason::BaselineOfOtherBuild,
                "the baseline is from another build: the functions that have changed since are "
                "left out of the comparison");
}

TEST(CoverageGates, AreNeverPassedOrMissedByRounding) {
  const auto judged = [](Figure lines, const Gates& gates) {
    Report report{.totals = {lines}, .patch = PatchSummary()};
    judge(report, gates);
    return report.findings;
  };
  for (uint64_t covered = 0; covered <= 1000; ++covered) {
    const double least = std::stod(percent_of({1000, covered}));
    EXPECT_EQ(reasons_of(judged({1000, covered}, {least})), Ids{}) << covered;
  }
  expect_reason(judged({100'000, 99'999}, {100}), ReportReason::CoverageTooLow,
                "the coverage of lines is 99.9%, below the minimum of 100%: 99999 of 100000");
  expect_reason(judged({1, 1}, {.min_branches = 50}), ReportReason::NothingToGate,
                "the minimum of 50% cannot be met: the report has no branches");
  EXPECT_EQ(reasons_of(judged({1, 1}, {.min_changed = 100})), Ids{});
}

}  // namespace
}  // namespace proflens::testing
