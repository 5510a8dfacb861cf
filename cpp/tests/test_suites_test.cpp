#include "tests/support/merging.hpp"
#include "workspace/cross_check.hpp"

namespace proflens::testing {
namespace {

// What the runs of a test suite give together: nothing while it is green, and the name of a stale
// one.

using Unit = std::vector<Record>;

std::string run_of(const std::vector<Unit>& units, const std::string& binary_id = "id",
                   uint32_t version = 10, uint64_t kind = flags::kIr) {
  RawProfile profile{
      .version = version, .flags = kind, .binary_ids = {binary_id}, .names_section = ""};
  for (const Unit& unit : units) {
    std::vector<std::string> names;
    for (const Record& record : unit) {
      profile.records.push_back(record);
      names.push_back(record.name);
    }
    *profile.names_section += name_block(names, false);
  }
  return build(profile).bytes;
}

/// Files are named by their places: "0", "1" and so on.
Findings together(const std::vector<std::string>& files) {
  CrossCheck check;
  for (size_t i = 0; i < files.size(); ++i) check.add(std::to_string(i), as_bytes(files[i]));
  return check.finish();
}

Unit library(uint64_t hash = 1) { return {{"parse", hash}, {"print", 1}}; }

/// Each has its own `main`, `setUp` and `prepare`, and one test.
Unit test_file(uint64_t number) {
  return {{"setUp", 10 + number},
          {"prepare", 20 + number},
          {"test_" + std::to_string(number)},
          {"main", 30 + number}};
}

std::vector<std::string> green_suite(uint64_t programs) {
  std::vector<std::string> runs;
  runs.reserve(programs);
  for (uint64_t i = 0; i < programs; ++i)
    runs.push_back(run_of({test_file(i), library()}, std::to_string(i)));
  return runs;
}

TEST(GreenSuite, HasNoFinding) {
  for (const uint64_t programs : {2, 3, 40})
    EXPECT_EQ(reasons_of(together(green_suite(programs))), Ids{});
}

TEST(GreenSuite, MayHaveProgramsWithNothingButAMain) {
  const auto program = [](uint64_t hash) {
    return run_of({{{"main", hash}}, library()}, std::to_string(hash));
  };
  EXPECT_EQ(reasons_of(together({program(1), program(2)})), Ids{});
  std::vector<std::string> runs(9, program(1));
  runs.push_back(run_of({{{"main", 1}}, library()}, "another"));
  EXPECT_EQ(reasons_of(together(runs)), Ids{}) << "one program that ran more often";
}

TEST(GreenSuite, MayShareAHeaderOrTheNameOfItsFiles) {
  const auto with_header = [](uint64_t hash) {
    return run_of({{{"main", hash}, {"_Z6expectb"}, {"_Z5twiceIiET_S0_"}}});
  };
  EXPECT_EQ(reasons_of(together({with_header(1), with_header(2)})), Ids{});
  const auto in_own_folder = [](uint64_t hash) {
    return run_of({{{"main", hash}, {"main.c;check", hash}}});
  };
  EXPECT_EQ(reasons_of(together({in_own_folder(1), in_own_folder(2)})), Ids{});
  const auto with_own_test = [](uint64_t hash) {
    return run_of(
        {{{"main", hash}, {"setUp"}, {"test.c;check"}, {"test.c;t" + std::to_string(hash)}}});
  };
  EXPECT_EQ(reasons_of(together({with_own_test(1), with_own_test(2)})), Ids{});
}

TEST(GreenSuite, MayMockALibrary) {
  Unit mocks = library(2);
  for (int i = 0; i < 8; ++i) mocks.push_back({"expect_" + std::to_string(i)});
  EXPECT_EQ(
      reasons_of(together({run_of({test_file(0), library()}), run_of({test_file(1), mocks})})),
      Ids{});
}

TEST(GreenSuite, MayBeMergedInStages) {
  const auto stage = [](uint64_t hash) {
    return run_merge({run_of({{{"main", hash}}, library()})}).bytes;
  };
  EXPECT_EQ(run_merge({stage(1), stage(2)}).reasons(), Ids{});
}

TEST(GreenSuite, HasRunsWithoutCounts) {
  const std::string idle = run_of({{{"f", 1, {0}}}});
  const std::string empty = run_of({});
  const auto among_others = [](const std::string& run) {
    return examine("", as_bytes(run), {.is_among_others = true});
  };
  expect_reason(among_others(idle), InstrReason::IdleRun,
                "nothing was executed in this run, as in a library that a test never calls")
      .with_severity(Severity::Note);
  expect_reason(among_others(empty), InstrReason::EmptyProgram,
                "this run holds no functions, like that of a test program without tests")
      .with_severity(Severity::Note);
  EXPECT_EQ(reasons_of(together({idle, empty, run_of({library()})})), Ids{});
  EXPECT_EQ(reasons_of(together({idle, empty})), Ids{"nothing-executed"});
  EXPECT_EQ(reasons_of(together({empty, empty})), Ids{"no-functions"});
}

TEST(StaleRun, IsNamedAmongAGreenSuite) {
  const auto edited = [](size_t function) {
    Unit unit = test_file(3);
    unit[function].hash = 99;
    return run_of({unit, library()});
  };
  Unit grown = library(2);
  grown.push_back({"added"});
  const std::pair<std::string, std::string> cases[] = {
      {run_of({test_file(3), library(2)}), "parse"},
      {run_of({test_file(77), library(2)}), "parse"},
      {run_of({test_file(3), grown}), "parse"},
      {edited(0), "setUp"},
      {edited(1), "prepare"},
      {edited(2), "test_3"},
      {edited(3), "main"}};
  for (const auto& [stale, function] : cases) {
    std::vector<std::string> runs = green_suite(20);
    runs.push_back(stale);
    const Findings findings = together(runs);
    ASSERT_EQ(reasons_of(findings), Ids{"hash-mismatch"}) << function;
    EXPECT_EQ(findings.kept()[0].find_fact("function")->value, FactValue(function));
    EXPECT_EQ(findings.kept()[0].find_fact("second_file")->value, FactValue("20"));
  }
}

TEST(StaleRun, IsKnownByItsSourceFileOrItsOtherFunctions) {
  const std::vector<Unit> builds[] = {
      {{{"main", 1}, {"app.c;work"}}, {{"main", 2}, {"app.c;work"}}, {{"main", 3}, {"app.c;work"}}},
      {{{"main"}, {"app.c;work", 1}}, {{"main"}, {"app.c;work", 2}, {"app.c;helper"}}},
      {{{"main", 1}, {"test_a"}, {"test_b"}}, {{"main", 2}, {"test_a"}, {"test_b"}, {"test_c"}}}};
  for (const std::vector<Unit>& units : builds) {
    std::vector<std::string> runs;
    runs.reserve(units.size());
    for (const Unit& unit : units) runs.push_back(run_of({unit}));
    EXPECT_EQ(reasons_of(together(runs)), Ids{"hash-mismatch"}) << units[0][1].name;
  }
}

TEST(TwoCompilers, OnOneSourceAreOneFindingThatComesFirst) {
  constexpr uint64_t kDigest = 0x0fff'ffff'ffff'ff00;
  const auto program = [](uint64_t top_bits, uint64_t edited) {
    Unit unit{{"edited", edited}};
    for (uint64_t i = 0; i < 12; ++i)
      unit.push_back({"f" + std::to_string(i), top_bits << 60 | (kDigest + i)});
    return run_of({unit}, "id", 10, 0);
  };
  const MergeOutcome merged = run_merge({program(0, 1), program(5, 1)});
  EXPECT_EQ(merged.reasons(), Ids{"two-hash-schemes"});
  EXPECT_EQ(merged.version(), 12U);
  expect_reason(merged.account.findings, InstrReason::TwoHashSchemes,
                "two compilers hashed the same source: LLVM 19 to 21 in \"b\" and LLVM 22 in \"a\" "
                "differ on 12 functions, such as \"f0\"");
  EXPECT_EQ(reasons_of(together({program(0, 1), program(5, 2)})),
            (Ids{"two-hash-schemes", "hash-mismatch"}));
}

TEST(TwoCompilers, OfIrRunsAreAFindingIfAnythingIsAdded) {
  const std::string old = run_of({library()}, "a", 8);
  expect_reason(
      together({run_of({library()}), old}), InstrReason::TwoRawVersions,
      "the IR runs of two compilers are added: LLVM 14 to 17 in \"1\" and LLVM 19 to 22 in "
      "\"0\" can order the counters of a function differently under one hash");
  EXPECT_EQ(reasons_of(together({run_of({library(2)}), old})), Ids{"two-raw-versions"});
  EXPECT_EQ(reasons_of(together({run_of({test_file(0)}), old})), Ids{});
}

TEST(Rehearsal, PredictsThatAMergeRefusesUniformityData) {
  const Findings findings =
      together({indexed_file({{.name = "f", .uniform_counters = {1}}}, flags::kIr, 14).bytes,
                run_of({library()})});
  expect_reason(
      findings, InstrReason::UnmergeableData,
      "the file \"0\" has GPU uniformity data, which proflens cannot carry into a merged profile");
}

}  // namespace
}  // namespace proflens::testing
