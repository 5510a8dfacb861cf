#include "coverage/reasons.hpp"
#include "instr/formats/name_block.hpp"
#include "tests/support/mapping_builder.hpp"
#include "workspace/baseline.hpp"

// What has one name in several programs, profiles or folders.
namespace proflens::testing {
namespace {

using Lines = std::map<uint32_t, uint64_t>;

const std::string kIdA(16, '\x11');
const std::string kIdB(16, '\x22');

/// Three lines, of which the second has its own counter.
MappedFunction branching(std::string name, std::string file, uint64_t line = 1) {
  return {std::move(name),
          1,
          {{{counter(0), line, 1, line + 2, 2}, {counter(1), line + 1, 1, line + 1, 9}}},
          {},
          std::move(file)};
}

MappedFunction straight(std::string name, uint64_t first, uint64_t last, std::string file = "a.c",
                        uint64_t hash = 1) {
  return {std::move(name), hash, {{{counter(0), first, 1, last, 2}}}, {}, std::move(file)};
}

std::string run_of(const std::string& id, std::vector<Record> records) {
  return build(RawProfile{.records = std::move(records), .binary_ids = {id}}).bytes;
}

std::string merge_of(const Inputs& runs, bool sparse = false) {
  MergeOptions options = for_llvm("22");
  options.sparse = sparse;
  return run_merge(runs, options).bytes;
}

/// Of the second region of `branching`. Its line has at least the function's count.
uint64_t inner_count(const Measurement& result, const std::string& path) {
  uint64_t count = 0;
  for (const coverage::Function& function : result.coverage.value().functions) {
    if (result.coverage.value().files[function.main_file()].path == path)
      count += function.regions.back().count;
  }
  return count;
}

class TwoMains : public ::testing::Test {
 protected:
  const MappedFunction shared = straight("f", 1, 1, "lib.c");
  const std::vector<GivenProgram> programs{mapped({branching("main", "a.c"), shared}, kIdA),
                                           mapped({branching("main", "b.c"), shared}, kIdB)};
  const std::string run_a = run_of(kIdA, {{"main", 1, {1, 5}}, {"f", 1, {10}}});
  const std::string run_b = run_of(kIdB, {{"main", 1, {1, 0}}, {"f", 1, {20}}});
};

TEST_F(TwoMains, EachGetsTheCountsOfItsOwnRuns) {
  for (const Inputs& runs : {Inputs{run_a, run_b, run_a}, Inputs{run_a + run_b + run_a},
                             Inputs{merge_of({run_a, run_a}), run_b}}) {
    for (const bool is_as_llvm_cov : {false, true}) {
      const Measurement result = measured(programs, runs, {.is_as_llvm_cov = is_as_llvm_cov});
      EXPECT_FALSE(result.reaches(Severity::Warning));
      EXPECT_EQ(line_counts(result, 0), (Lines{{1, 2}, {2, 10}, {3, 2}}));
      EXPECT_EQ(line_counts(result, 1).at(1), 1U);
      EXPECT_EQ(inner_count(result, "/src/b.c"), 0U);
      EXPECT_EQ(line_counts(result, 2), (Lines{{1, 40}}));
    }
  }
}

TEST_F(TwoMains, OneThatNeverRanGetsNone) {
  for (const Inputs& runs : {Inputs{run_a}, Inputs{merge_of({run_a})}}) {
    const Measurement result = measured(programs, runs);
    EXPECT_FALSE(result.reaches(Severity::Note));
    EXPECT_EQ(line_counts(result, 0), (Lines{{1, 1}, {2, 5}, {3, 1}}));
    EXPECT_EQ(line_counts(result, 1), (Lines{{1, 0}, {2, 0}, {3, 0}}));
  }
}

TEST_F(TwoMains, TwoProgramsCanHaveTheSameOne) {
  const std::string id(16, '\x33');
  const Measurement result =
      measured({programs[0], mapped({branching("main", "a.c")}, id), programs[1]},
               {run_a, run_b, run_of(id, {{"main", 1, {1, 2}}})});
  EXPECT_EQ(inner_count(result, "/src/a.c"), 7U);
  EXPECT_EQ(inner_count(result, "/src/b.c"), 0U);
}

TEST_F(TwoMains, WithoutBuildIdsTheNamesTell) {
  const auto run_with = [](const std::string& other, uint64_t count) {
    return build(RawProfile{.records = {{"main", 1, {1, count}}, {other, 1, {1}}},
                            .names_section = plain_name_block("main") + plain_name_block(other)})
        .bytes;
  };
  const Measurement result =
      measured({mapped({branching("main", "a.c"), straight("one", 1, 1, "x.c")}),
                mapped({branching("main", "b.c"), straight("two", 2, 2, "x.c")})},
               {run_with("one", 5), run_with("two", 0)});
  EXPECT_FALSE(result.reaches(Severity::Warning));
  EXPECT_EQ(inner_count(result, "/src/a.c"), 5U);
  EXPECT_EQ(inner_count(result, "/src/b.c"), 0U);
}

TEST_F(TwoMains, AMergeOfBothIsAmbiguous) {
  const Inputs merged{merge_of({run_a, run_b})};
  Measurement result = measured(programs, merged);
  expect_reason(result.findings, CoverageReason::SharedRecord,
                "two programs, 1 and 2, have different functions with one name, \"main\", and one "
                "hash, and the profiles do not say whose counts they hold: that leaves out 2 "
                "functions")
      .with_severity(Severity::Error);
  EXPECT_EQ(result.coverage.value().files.size(), 1U);
  EXPECT_EQ(line_counts(result), (Lines{{1, 30}}));

  quieten_baseline(result, measured(programs, {run_a, run_b}));
  EXPECT_FALSE(result.reaches(Severity::Note));
  EXPECT_FALSE(measured(programs, merged, {.needs_mapping = false}).reaches(Severity::Note));
  const Measurement as_llvm_cov = measured(programs, merged, {.is_as_llvm_cov = true});
  EXPECT_FALSE(as_llvm_cov.reaches(Severity::Note));
  EXPECT_EQ(inner_count(as_llvm_cov, "/src/b.c"), 5U);
}

TEST(Namesakes, AMergeIsNoErrorWhereNoLineIsInDoubt) {
  const Inputs merged{
      merge_of({run_of(kIdA, {{"main", 1, {1}}}), run_of(kIdB, {{"main", 1, {1}}})})};
  const Measurement mains = measured(
      {mapped({straight("main", 1, 1)}, kIdA), mapped({straight("main", 2, 2, "b.c")}, kIdB)},
      merged);
  EXPECT_FALSE(mains.reaches(Severity::Note));
  EXPECT_EQ(line_counts(mains, 1), (Lines{{2, 2}}));

  const Measurement copies =
      measured({mapped({branching("f", "one/a.h")}), mapped({branching("f", "two/a.h")})},
               {counts("f", 1, {1, 5})});
  EXPECT_FALSE(copies.reaches(Severity::Note));
  EXPECT_EQ(inner_count(copies, "/src/two/a.h"), 5U);
}

TEST(Namesakes, OtherFlagsOnOneSourceAddUp) {
  MappedFunction without = straight("f", 1, 3);
  without.regions[0].push_back({kSkipped, 2, 1, 2, 9});
  const std::vector<GivenProgram> programs{mapped({without}, kIdA),
                                           mapped({straight("f", 1, 3)}, kIdB)};
  const Inputs runs{run_of(kIdA, {{"f", 1, {3}}}), run_of(kIdB, {{"f", 1, {4}}})};
  for (const Inputs& profiles : {runs, Inputs{merge_of(runs)}}) {
    const Measurement result = measured(programs, profiles);
    EXPECT_FALSE(result.reaches(Severity::Note));
    EXPECT_EQ(line_counts(result).at(1), 7U);
  }

  // `#if` chooses between two bodies.
  const Measurement result =
      measured({mapped({straight("f", 2, 2)}, kIdA), mapped({straight("f", 4, 4)}, kIdB)}, runs);
  EXPECT_FALSE(result.reaches(Severity::Note));
  EXPECT_EQ(line_counts(result), (Lines{{2, 3}, {4, 4}}));
}

TEST(Namesakes, ALambdaThatIsNumberedDifferentlyIsNoOtherBuild) {
  const Measurement result =
      measured({mapped({straight("f", 1, 9), straight("first", 5, 5)}, kIdA),
                mapped({straight("f", 1, 9, "a.c", 2), straight("first", 3, 3)}, kIdB)},
               {run_of(kIdA, {{"f", 1, {1}}, {"first", 1, {1}}}),
                run_of(kIdB, {{"f", 2, {1}}, {"first", 1, {1}}})});
  EXPECT_FALSE(result.reaches(Severity::Note));
  EXPECT_EQ(line_counts(result).at(1), 2U);
}

TEST(Namesakes, TwoVersionsOfASourceAreAnError) {
  const GivenProgram old(mapped({branching("f", "a.c")}, kIdA), true);
  const std::vector<MappedFunction> edits[] = {{branching("f", "a.c", 2)},
                                               {branching("f", "a.c", 50)},
                                               {straight("f", 1, 4, "a.c", 2)},
                                               {straight("added", 1, 9), straight("f", 11, 12)}};
  for (const auto& edited : edits) {
    const Measurement result = measured(
        {old, {mapped(edited, kIdB), true}},
        {run_of(kIdA, {{"f", 1, {1, 1}}}), run_of(kIdB, {{"f", edited.back().hash, {1, 0}}})});
    expect_reason(result.findings, CoverageReason::TwoBuilds,
                  "two programs, 1 and 2, were probably built from different versions of a source, "
                  "/src/a.c, so their lines cannot be added up")
        .with_severity(Severity::Error);
    EXPECT_FALSE(result.coverage);
  }
}

TEST(Namesakes, PathsThatLeadToOneFileAreOneSource) {
  const auto real_path = [](const std::string& path) {
    return path.ends_with("/a.h") ? std::optional<std::string>("/src/real/a.h") : std::nullopt;
  };
  const Measurement result =
      measured({mapped({straight("f", 1, 1, "link/a.h")}),
                mapped({straight("f", 1, 1, "real/a.h"), straight("g", 2, 2, "real/a.h")})},
               {counts("f", 1, {3}) + counts("g", 1, {4})}, {.real_path = real_path});
  ASSERT_EQ(result.coverage.value().files.size(), 1U);
  EXPECT_EQ(result.coverage.value().files[0].path, "/src/real/a.h");
  EXPECT_EQ(line_counts(result), (Lines{{1, 3}, {2, 4}}));
}

TEST(RepeatedMerges, CountOnce) {
  const GivenProgram program(mapped({straight("f", 1, 1), straight("idle", 2, 2)}));
  const auto run_with = [](const std::string& id, uint64_t count) {
    return run_of(id, {{"f", 1, {count}}, {"idle", 1, {0}}});
  };
  const auto count_with = [&](const Inputs& profiles, bool are_found = true) {
    return line_counts(measured({program}, profiles, {}, are_found)).at(1);
  };
  const std::string three = merge_of({run_with(kIdA, 3)});
  const std::string four = merge_of({run_with(kIdA, 4)});
  EXPECT_EQ(count_with({three, three}), 3U);
  EXPECT_EQ(count_with({three, merge_of({three}, true), counts("f", 1, {3})}), 3U);
  EXPECT_EQ(count_with({merge_of({three, four}), three, four}), 7U);
  EXPECT_EQ(count_with({merge_of({three, four}), three, four, merge_of({three, four})}), 7U);
  EXPECT_EQ(count_with({three, three, merge_of({three, three})}), 6U);
  EXPECT_EQ(reasons_of(measured({program}, {three, three}, {}, true).account.findings),
            Ids{"earlier-merge"});

  EXPECT_EQ(count_with({three, four}), 7U);
  EXPECT_EQ(count_with({three, merge_of({run_with(kIdB, 3)})}), 6U);
  EXPECT_EQ(count_with({three, three}, false), 6U);

  const std::string other_three = merge_of({run_with(kIdB, 3)});
  EXPECT_EQ(count_with({three, other_three, merge_of({run_with(kIdB, 10)})}), 16U);
  EXPECT_EQ(count_with({run_with(kIdA, 3), other_three, other_three}), 6U);
}

}  // namespace
}  // namespace proflens::testing
