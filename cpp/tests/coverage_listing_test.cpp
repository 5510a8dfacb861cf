#include <random>

#include "coverage/report/formats.hpp"
#include "coverage/report/reasons.hpp"
#include "coverage/report/source_text.hpp"
#include "tests/support/counted_code.hpp"
#include "tests/support/expect.hpp"

namespace proflens::testing {
namespace {

using namespace coverage;
using namespace coverage::report;

TEST(CoverageListing, CoversWhatAnyInstantiationCovered) {
  const auto half = [](const std::string& name, uint64_t large, uint64_t small) {
    return CountedFunction{name,
                           {0},
                           {lines_run(1, 4, 1), lines_run(2, 2, large), lines_run(3, 3, small)},
                           {branch_at({1, 1}, large, small)}};
  };
  const CountedCode code({"a.h"}, {half("b.c:half", 1, 0), half("a.c:half", 0, 1)});
  const Report report = code.report();
  EXPECT_EQ(report.totals, (Totals{{4, 4}, {1, 1}, {3, 3}, {2, 2}}));
  const ListedFunction& function = report.files[0].listing.functions.at(0);
  EXPECT_EQ(std::tuple(function.name, function.count, function.instantiations),
            std::tuple("half", 2U, 2U));
}

TEST(CoverageListing, CountsEachUseOfAMacroWhereItStands) {
  // The two instantiations number their file ids the other way round.
  const auto user = [](FileId first, FileId second, uint64_t taken) {
    return CountedFunction{
        "f",
        {0, 1, 1},
        {lines_run(1, 5, 1), macro_use({2, 3}, first, 1), macro_use({4, 3}, second, 1),
         lines_run(9, 9, 1, 1), lines_run(9, 9, 1, 2)},
        {branch_at({9, 1}, taken, 1 - taken, first), branch_at({9, 1}, 1, 0, second)}};
  };
  const CountedCode code({"a.c", "m.h"}, {user(1, 2, 1), user(2, 1, 0)});
  const Report report = code.report();
  const auto& branches = report.files[0].listing.branches;
  ASSERT_EQ(branches.size(), 2U);
  EXPECT_EQ(std::tuple(branches[0].place.start, branches[0].figure()),
            std::tuple(Position{2, 3}, Figure{2, 2}));
  EXPECT_EQ(std::tuple(branches[1].place.start, branches[1].figure()),
            std::tuple(Position{4, 3}, Figure{2, 1}));
  EXPECT_EQ(std::tuple(branches[1].place.macro_file, branches[1].place.in_macro),
            std::tuple(1U, Position{9, 1}));
  EXPECT_EQ(report.files[0].listing.totals.regions, (Figure{3, 3}));
  EXPECT_EQ(report.files[1].listing.totals, (Totals{{1, 1}}));
}

TEST(CoverageListing, KeepsApartBranchesInOnePlaceAndFoldsOnlyWhatAllFold) {
  const CountedCode code(
      {"a.c"}, {{"f<1>",
                 {0},
                 {lines_run(1, 4, 1)},
                 {branch_at({1, 1}, 1, 0), branch_at({1, 1}, 0, 0), branch_at({2, 1}, 1, kFolded),
                  branch_at({3, 1}, 1, kFolded), branch_at({4, 1}, kFolded, kFolded)}},
                {"f<2>",
                 {0},
                 {lines_run(1, 4, 1)},
                 {branch_at({1, 1}, 0, 1), branch_at({1, 1}, 0, 0), branch_at({2, 1}, kFolded, 0),
                  branch_at({3, 1}, 1, kFolded)}}});
  const Report report = code.report();
  std::vector<Figure> figures;
  for (const ListedBranch& branch : report.files[0].listing.branches)
    figures.push_back(branch.figure());
  EXPECT_EQ(figures, (std::vector<Figure>{{2, 2}, {2, 0}, {2, 1}, {1, 1}}));
}

TEST(CoverageListing, UnitesConditionsAndLeavesOutConstants) {
  const auto deciding = [](bool shows_first) {
    Decision decision{{1, 1}, {1, 9}, 0, {{{1, 1}, {1, 2}}, {{1, 4}, {1, 5}}, {{1, 7}, {1, 8}}}};
    if (shows_first) decision.conditions[0].independence_pair = {0, 1};
    decision.conditions[2].is_folded = true;
    return CountedFunction{"f", {0}, {lines_run(1, 2, 1)}, {}, {decision}};
  };
  const CountedCode code({"a.c"}, {deciding(true), deciding(false)});
  EXPECT_EQ(code.report().totals.conditions, (Figure{2, 1}));
}

TEST(CoverageListing, HasNoLineBehindTheEndOfAFile) {
  const CountedCode code({"ops.inc"}, {{"f", {0}, {{{1, 1}, {4, 1}, 0}}}});
  EXPECT_EQ(code.report().files[0].listing.lines, (LineCounts{{{1, 3}, 0}}));
}

TEST(CoverageListing, SaturatesItsSums) {
  const CountedFunction hot{
      "f", {0}, {lines_run(1, 1, INT64_MAX)}, {branch_at({1, 1}, INT64_MAX, 0)}};
  CountedCode code({"a.c"}, {hot, hot, hot});
  const FileListing listing = code.report().files[0].listing;
  for (const uint64_t count :
       {listing.functions[0].count, listing.regions[0].count, listing.branches[0].if_true.count})
    EXPECT_EQ(count, uint64_t{INT64_MAX});
  code.coverage.is_single_byte = true;
  EXPECT_EQ(code.report().files[0].listing.functions[0].count, 1U);
}

TEST(CoverageListing, TakesMacrosOfAnyNumberAndDepth) {
  constexpr uint32_t kUses = 75'000;
  for (const bool are_nested : {false, true}) {
    CountedFunction function{"f", {0}, {lines_run(1, 3, 1)}};
    for (FileId id = 1; id <= kUses; ++id) {
      function.files.push_back(1);
      function.regions.push_back(macro_use({2, 1}, id, 1, are_nested ? id - 1 : 0));
      function.branches.push_back(branch_at({1, 1}, 1, id % 2, id));
    }
    const CountedCode code({"a.c", "m.h"}, {function, function});
    EXPECT_EQ(code.report().totals.branches, (Figure{2 * uint64_t{kUses}, kUses + kUses / 2}));
  }
}

/// A function on lines 1 to 8, with a branch on each of 2 to 7, and one in a macro on line 8.
std::unique_ptr<CountedCode> with_source(const std::string& text,
                                         const std::string& macro = "m\n") {
  CountedFunction function{
      "f", {0, 1}, {lines_run(1, 8, 1), macro_use({8, 1}, 1, 1), lines_run(1, 1, 1, 1)}};
  for (uint32_t line = 2; line <= 7; ++line)
    function.branches.push_back(branch_at({line, 1}, 1, 0));
  function.branches.push_back(branch_at({1, 1}, 1, 0, 1));
  auto code =
      std::make_unique<CountedCode>(std::vector<std::string>{"a.c", "m.h"}, std::vector{function});
  code->sources = {{"a.c", text}, {"m.h", macro}};
  return code;
}

TEST(CoverageSources, ApplyMarkersHoweverTheyAreSaved) {
  const std::vector<std::string> lines{"{",
                                       "a // LCOV_EXCL_LINE",
                                       "b // LCOV_EXCL_START",
                                       "\tc // LCOV_EXCL_LINE",
                                       "d // LCOV_EXCL_STOP LCOV_EXCL_LINES",
                                       "e // LCOV_EXCL_BR_START",
                                       "f // LCOV_EXCL_BR_STOP",
                                       "}"};
  for (const auto& [start, end] :
       {std::pair("", "\n"), std::pair("\xef\xbb\xbf", "\r\n"), std::pair("", "\r")}) {
    std::string text = start + lines[0];
    for (size_t index = 1; index < lines.size(); ++index) text += end + lines[index];
    const auto code = with_source(text, "m // LCOV_EXCL_BR_LINE");
    const Report report = code->report();
    EXPECT_EQ(reasons_of(report.findings), Ids{});
    EXPECT_EQ(report.files[0].listing.excluded_lines, (LineSet{{2, 4}}));
    EXPECT_EQ(report.files[0].listing.totals, (Totals{{5, 5}, {1, 1}, {2, 2}, {4, 2}}));
    EXPECT_EQ(report.excluded, (Totals{{3, 3}, {}, {}, {10, 5}}));
  }
}

TEST(CoverageSources, NameAMarkerWithoutItsPartner) {
  const auto code = with_source("{\nLCOV_EXCL_BR_STOP\n3\n4\n5\n6\nLCOV_EXCL_START\n}\n");
  const Report report = code->report();
  expect_reason(report.findings, ReportReason::MarkerNotOpened,
                "the LCOV_EXCL_BR_STOP on line 2 of a.c has no start before it, and excludes "
                "nothing");
  expect_reason(report.findings, ReportReason::MarkerNotClosed,
                "the LCOV_EXCL_START on line 7 of a.c is never stopped, so it excludes the rest of "
                "the file");
  EXPECT_EQ(report.files[0].listing.excluded_lines, (LineSet{{7, 8}}));
}

TEST(CoverageSources, AreNotUsedIfTheyDoNotFit) {
  const auto shortened = with_source("{\n// LCOV_EXCL_LINE\n}\n");
  const Report report = shortened->report();
  expect_reason(report.findings, ReportReason::SourceTooShort,
                "the source a.c is not the one that was compiled, and is not used: it has 3 lines, "
                "but the mapping has code on line 8");
  EXPECT_EQ(report.files[0].source_status, SourceStatus::Stale);
  EXPECT_EQ(report.excluded, Totals());

  CountedCode code({"a.c"}, {{"f", {0}, {{{2, 9}, {2, 12}, 1}}}});
  code.sources["a.c"] = "\nint f() { }\n";
  EXPECT_EQ(reasons_of(code.report().findings), Ids{});
  for (const char* edited : {"\n\nint f() { }\n", "\nint function() { }\n"}) {
    code.sources["a.c"] = edited;
    expect_reason(code.report().findings, ReportReason::SourceDiffers,
                  "the source a.c is not the one that was compiled, and is not used: a region at "
                  "line 2, column 9 does not fit its text");
  }
}

TEST(CoverageListing, HasTotalsThatAgreeWithItsLcovWhateverTheOrder) {
  std::mt19937 random(15);
  const auto below = [&](uint32_t bound) { return static_cast<uint32_t>(random() % bound); };
  for (int round = 0; round < 200; ++round) {
    std::vector<CountedFunction> functions;
    // What each side of a branch is known by, and whether any instantiation took it.
    std::map<std::tuple<uint32_t, bool, bool>, bool> sides;
    for (uint32_t left = 1 + below(6); left > 0; --left) {
      const uint32_t start = 1 + 10 * below(3);
      CountedFunction made{
          "f" + std::to_string(start), {0}, {lines_run(start, start + 8, below(2))}};
      for (uint32_t line = start + 1; line < start + 8; ++line) {
        FileId id = 0;
        if (below(3) == 0) {
          id = static_cast<FileId>(made.files.size());
          made.files.push_back(1);
          made.regions.push_back(macro_use({line, 1}, id, 1));
          made.regions.push_back(lines_run(1, 1, below(2), id));
        } else {
          made.regions.push_back(lines_run(line, line, below(2)));
        }
        const auto count = [&] { return below(5) == 0 ? kFolded : uint64_t{below(2)}; };
        const Branch branch = branch_at({id == 0 ? line : 1, 1}, count(), count(), id);
        made.branches.push_back(branch);
        for (const bool is_true : {false, true}) {
          const Side side = is_true ? branch.if_true : branch.if_false;
          if (!side.is_folded) sides[{line, id > 0, is_true}] |= side.count > 0;
        }
      }
      functions.push_back(std::move(made));
    }
    const CountedCode code({"a.c", "m.h"}, functions);
    const Report report = code.report();
    Figure expected;
    for (const auto& [side, is_taken] : sides) expected.add(is_taken);
    EXPECT_EQ(report.totals.branches, expected);

    const std::string lcov =
        collect([&](Sink& out) { write_lcov(report, LcovVersion::Two, kOneThread, out); });
    Totals listed;
    for (const std::string_view line : source_lines(lcov)) {
      const bool is_hit = !line.ends_with(",0") && !line.ends_with(",-");
      if (line.starts_with("DA:")) listed.lines.add(is_hit);
      if (line.starts_with("BRDA:")) listed.branches.add(is_hit);
      if (line.starts_with("FNDA:")) listed.functions.add(!line.starts_with("FNDA:0,"));
    }
    for (const ListedRegion& region : report.files[0].listing.regions)
      listed.regions.add(region.count > 0);
    EXPECT_EQ(listed, report.totals);

    std::ranges::shuffle(functions, random);
    EXPECT_EQ(CountedCode({"a.c", "m.h"}, functions).report().totals, report.totals);
  }
}

TEST(CoverageSources, EndALineWhereTheirCompilerDoes) {
  using Lines = std::vector<std::string_view>;
  EXPECT_EQ(source_lines("a\rb\r\nc\nd", "a.c"), (Lines{"a", "b", "c", "d"}));
  EXPECT_EQ(source_lines("a\rb\r\nc\nd", "a.rs"), (Lines{"a\rb", "c", "d"}));
}

}  // namespace
}  // namespace proflens::testing
