#include "workspace/measuring.hpp"

#include "coverage/reasons.hpp"
#include "coverage/report/gates.hpp"
#include "coverage/report/reasons.hpp"
#include "program/reasons.hpp"
#include "tests/support/mapping_builder.hpp"

namespace proflens::testing {
namespace {

using Lines = std::map<uint32_t, uint64_t>;

const std::string kId(16, '\x11');
const std::string kOtherId(16, '\x22');

MappedFunction on_line(std::string name, uint64_t hash, uint64_t line, std::string file = "a.c") {
  return {std::move(name), hash, {{{counter(0), line, 1, line, 9}}}, {}, std::move(file)};
}

std::string run_of(const std::string& id, const std::string& name) {
  return build(RawProfile{.flags = 0, .records = {{name, 1, {3}}}, .binary_ids = {id}}).bytes;
}

ObjectFile stripped(const std::string& id) { return {{{"__llvm_prf_cnts", "counters"}}, id}; }

TEST(Measuring, PassesOverPlaceholdersInSilence) {
  const MappedFunction placeholder{"f", 0, {{{0, 1, 1, 1, 9}}}};
  for (const uint64_t hash : {uint64_t{0}, uint64_t{7}, uint64_t{1} << 60}) {
    const MappedFunction real = on_line("f", hash, 1);
    for (const auto& programs : {std::vector<GivenProgram>{mapped({placeholder}), mapped({real})},
                                 {mapped({placeholder, real})},
                                 {mapped({real}), mapped({real})}}) {
      const Measurement result = measured(programs, {counts("f", hash, {3})});
      EXPECT_EQ(line_counts(result), (Lines{{1, 3}})) << hash;
      EXPECT_FALSE(result.reaches(Severity::Note));
    }
  }
}

TEST(Measuring, NamesStaleFunctions) {
  const MappedFunction wide{"g", 1, {{{counter(1), 2, 1, 2, 9}}}};
  const Measurement result =
      measured({mapped({on_line("_Z1fv", 1, 1), wide, on_line("idle", 1, 3)})},
               {counts("_Z1fv", 2, {3}) + counts("g", 1, {3})});
  expect_reason(result.program_findings.at(0), CoverageReason::StaleHash,
                "a function, \"f()\", is left out, since it is not the code that ran: its hash is "
                "0x0000000000000001 in the program, and 0x0000000000000002 in the profile");
  expect_reason(result.program_findings.at(0), CoverageReason::StaleCounters,
                "a function, \"g\", is left out, since its mapping uses more than the 1 counter "
                "that it has in the profile");
  EXPECT_EQ(line_counts(result), (Lines{{3, 0}}));

  coverage::report::Report report{.functions_left_out = result.functions_left_out()};
  judge(report, {.min_changed = 50});
  expect_reason(report.findings, ReportReason::GateInDoubt,
                "no minimum can be said to be met, since the figures lack 2 functions");
}

TEST(Measuring, CountsTheMainOfAProgramThatNeverRan) {
  const std::vector<GivenProgram> programs{mapped({on_line("main", 1, 1, "idle.c")}),
                                           mapped({on_line("main", 2, 1, "ran.c")})};
  const Measurement result = measured(programs, {counts("main", 2, {1})});
  EXPECT_FALSE(result.reaches(Severity::Note));
  EXPECT_EQ(line_counts(result, 0), (Lines{{1, 0}}));
  EXPECT_EQ(line_counts(result, 1), (Lines{{1, 1}}));
  EXPECT_EQ(line_counts(measured(programs, {counts("main", 2, {1})}, {.is_as_llvm_cov = true})),
            (Lines{{1, 1}}));
}

TEST(Measuring, AddsTheVariantsOfAFunctionInAnyOrder) {
  const GivenProgram plain(mapped({on_line("f", 1, 1)}));
  const GivenProgram extra(mapped({on_line("f", 2, 2)}));
  const Inputs runs{counts("f", 1, {3}), counts("f", 2, {4})};
  for (const auto& programs : {std::vector{plain, extra}, std::vector{extra, plain, extra}}) {
    const Measurement result = measured(programs, runs);
    EXPECT_EQ(line_counts(result), (Lines{{1, 3}, {2, 4}}));
    EXPECT_FALSE(result.reaches(Severity::Warning));
  }
  EXPECT_EQ(line_counts(measured({plain, extra}, runs, {.is_as_llvm_cov = true})), (Lines{{1, 3}}));
}

TEST(Measuring, NoticesOtherProgramsWithoutLeavingTheirRunsOut) {
  const ObjectFile program = mapped({on_line("f", 1, 1)}, kId);
  expect_reason(measured({program}, {counts("g", 1, {1})}).findings,
                CoverageReason::UnrelatedProfile,
                "the profiles are probably another program's: they have no function in common with "
                "those that were given");
  const Inputs merged{run_merge({run_of(kId, "f"), run_of(kOtherId, "f")}, for_llvm("22")).bytes};
  expect_reason(measured({{program, true}}, merged).findings, CoverageReason::PartlyForeign,
                "a merged profile, a, also holds the runs of a program that was not given, with "
                "the build id " +
                    std::string(32, '2'));
  EXPECT_FALSE(measured({program}, merged).reaches(Severity::Note));
  EXPECT_TRUE(measured({program}, merged, {.is_as_llvm_cov = true}).reaches(Severity::Error));
}

TEST(Measuring, ReportsAFoundProgramThatIsCutIfARunMayBeItsOwn) {
  ObjectFile large = mapped({on_line("g", 1, 1, "g.c")});
  large.sections.push_back({".text", std::string(9000, 'x')});
  const Measurement result =
      measured({{mapped({on_line("f", 1, 1)}), true}, {elf(large).substr(0, 5000), true}},
               {counts("f", 1, {1})});
  EXPECT_EQ(reasons_of(result.program_findings.at(1)), Ids{"program-cut-short"});
  EXPECT_TRUE(result.coverage);
}

TEST(Measuring, TakesNoLinesFromALeftoverOfAnEarlierBuild) {
  const ObjectFile old = mapped(
      {on_line("f", 1, 5), on_line("gone", 1, 6), on_line("main", 1, 1, "tool.c")}, kOtherId);
  const Measurement result =
      measured({{old, true}, {mapped({on_line("f", 1, 1), on_line("main", 1, 2)}, kId), true}},
               {run_of(kId, "f") + run_of(kId, "main")});
  EXPECT_EQ(line_counts(result, 0), (Lines{{1, 3}, {2, 3}}));
  EXPECT_EQ(line_counts(result, 1), (Lines{{1, 0}}));
  expect_reason(result.program_findings.at(0), CoverageReason::IdleProgram,
                "no run is this program's, so it may be left from an earlier build: that leaves "
                "out 1 function in sources that it shares with programs that ran");
  EXPECT_EQ(*result.programs.at(0).runs, std::vector<std::string>{});
  EXPECT_EQ(*result.programs.at(1).runs, std::vector<std::string>{"a"});
}

TEST(Measuring, SetsAsideFoundProgramsThatHaveNoBearing) {
  const ObjectFile whole = mapped({on_line("f", 1, 1)}, kId);
  ObjectFile object = whole;
  object.is_linked = false;
  const Measurement result = measured({{whole, true},
                                       {stripped(kId), true},
                                       {stripped(kOtherId), true},
                                       {object, true},
                                       {ObjectFile(), true},
                                       {elf(whole).substr(0, 99), true}},
                                      {run_of(kId, "f")});
  EXPECT_FALSE(result.reaches(Severity::Warning));
  EXPECT_EQ(result.programs.size(), 1U);
  EXPECT_EQ(result.account.set_aside.size(), 5U);
}

TEST(Measuring, SaysWhatIsMissing) {
  const Inputs run{run_of(kId, "f")};
  const ObjectFile whole = mapped({on_line("f", 1, 1)}, kId);
  expect_reason(measured({{stripped(kId), true}}, run).program_findings.at(0),
                CoverageReason::MappingMissing,
                "the program has counters, but no coverage mapping: it was stripped, or built "
                "without `-fcoverage-mapping`")
      .with_severity(Severity::Error);
  expect_reason(
      measured({ObjectFile()}, run).program_findings.at(0), CoverageReason::NotInstrumented,
      "this is compiled code without instrumentation: it has no counters and no coverage mapping");
  expect_reason(measured({}, run).findings, CoverageReason::NoProgram,
                "there is no program with a coverage mapping among the inputs");
  expect_reason(measured({whole}, run, {.architectures = {"arm64"}}).program_findings.at(0),
                CoverageReason::NoSuchArchitecture,
                "the program has no code for the architecture that was asked for, \"arm64\"");
  const Inputs ir{":ir\n" + counts("f", 1, {1})};
  expect_reason(measured({whole}, ir).findings, CoverageReason::IrProfile,
                "the profile has IR instrumentation (`-fprofile-generate`), whose counters say "
                "nothing about lines of source");
  EXPECT_FALSE(measured({stripped(kId)}, ir, {.needs_mapping = false}).reaches(Severity::Note));
}

TEST(ProgramDocument, SaysThatCodeIsNotInstrumented) {
  const std::string bytes = elf({});
  BytesInMemory file(bytes);
  expect_reason(ProgramDocument("a", file).findings(), ProgramReason::NotInstrumented,
                "this is compiled code without instrumentation: it has no section of counters");
}

TEST(Measuring, LeavesOutWhatIsForeignOrRepeated) {
  const GivenProgram program(mapped({on_line("f", 1, 1)}, kId));
  const Measurement result = measured({program}, {run_of(kId, "f"), run_of(kOtherId, "f")});
  expect_reason(result.account.inputs.at(1).outcome->findings, CoverageReason::WrongProgram,
                "the profile was written by none of the programs that were given: its build id, " +
                    std::string(32, '2') + ", is not among theirs");
  EXPECT_EQ(line_counts(result), (Lines{{1, 3}}));

  const Measurement rebuilt =
      measured({mapped({on_line("f", 2, 1)}, kId)}, {run_of(kOtherId, "f")});
  EXPECT_FALSE(rebuilt.coverage);
  EXPECT_EQ(reasons_of(rebuilt.program_findings.at(0)), Ids{"stale-hash"});

  const auto beside_its_run = [&](uint64_t count, bool is_found) {
    return measured({program}, {run_of(kId, "f"), counts("f", 1, {count})}, {}, is_found);
  };
  expect_reason(
      beside_its_run(3, true).account.findings, InstrReason::EarlierMerge,
      "a merged profile, b, is not added, since the profiles beside it hold all its counts");
  EXPECT_EQ(line_counts(beside_its_run(3, true)), (Lines{{1, 3}}));
  EXPECT_EQ(line_counts(beside_its_run(4, true)), (Lines{{1, 7}}));
  EXPECT_EQ(line_counts(beside_its_run(3, false)), (Lines{{1, 6}}));
}

TEST(Measuring, KeepsAMergedProfileWhoseSmallerCountsCoverAnElse) {
  const MappedFunction choice{
      "f",
      1,
      {{{counter(0), 1, 1, 4, 2}, {counter(1), 2, 1, 2, 9}, {difference(0), 3, 1, 3, 9}}},
      {{counter(0), counter(1)}}};
  const Inputs profiles = {raw_file({{"f", 1, {1, 1}}}, 0), counts("f", 1, {1, 0})};
  const Measurement result = measured({mapped({choice})}, profiles, {}, true);
  EXPECT_EQ(result.coverage.value().functions.at(0).regions[2].count, 1U);
}

}  // namespace
}  // namespace proflens::testing
