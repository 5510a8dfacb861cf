// The output's version, and what its consumer cannot hold or will not match.
#include <gtest/gtest.h>

#include <random>
#include "tests/support/merging.hpp"
#include "tests/support/samples.hpp"

namespace proflens::testing {
namespace {

// Front-end hashes: a row of 6-bit codes, and MD5s without and with top bits.
constexpr uint64_t kSmallHash = 0x18;
constexpr uint64_t kClippedHash = 0x0fff'ffff'ffff'fff0;
constexpr uint64_t kFullHash = 0xafff'ffff'ffff'fff0;

File front_end(uint32_t version, const std::vector<uint64_t>& hashes,
               const std::string& prefix = "f") {
  std::vector<Record> records;
  records.reserve(hashes.size());
  for (const uint64_t hash : hashes) {
    records.push_back({.name = prefix + std::to_string(records.size()), .hash = hash});
  }
  return raw_file(records, 0, version);
}

File ir_run(uint32_t version, uint64_t more_flags = 0) {
  return raw_file({{.name = "f"}}, flags::kIr | more_flags, version);
}

File clang_22_run() { return front_end(10, std::vector(4, kClippedHash)); }
File clang_19_run() { return front_end(10, {kSmallHash, kClippedHash, kFullHash}); }

TEST(OutputVersion, IsTheLowestThatAReleaseBehindTheNewestInputWrites) {
  const auto other_run = [](uint32_t version) {
    return raw_file({{.name = "g"}}, flags::kIr, version);
  };
  const std::pair<uint32_t, uint32_t> versions[] = {{4, 4},  {5, 5},   {7, 7},  {8, 7},
                                                    {9, 11}, {10, 12}, {11, 14}};
  for (const auto [raw, indexed] : versions) {
    const MergeOutcome merged = run_merge({other_run(4), ir_run(raw), ":ir\nf\n1\n1\n1\n"});
    EXPECT_EQ(merged.version(), indexed) << raw;
    EXPECT_EQ(merged.reasons(), Ids{}) << raw;
  }
  for (uint32_t version = 1; version <= 14; ++version) {
    EXPECT_EQ(run_merge({indexed_file({{.name = "f"}}, flags::kIr, version)}).version(),
              std::max(version, 4U));
  }
  EXPECT_EQ(run_merge({":ir\nf\n1\n1\n1\n"}).version(), 7U);
}

TEST(OutputVersion, IsRaisedOnlyIfTheDataNeedsIt) {
  EXPECT_EQ(run_merge({ir_run(4, flags::kContextSensitive)}).version(), 5U);
  EXPECT_EQ(run_merge({ir_run(5, flags::kEntryFirst)}).version(), 7U);
  EXPECT_EQ(run_merge({ir_run(8, flags::kTemporal)}).version(), 10U);
  EXPECT_EQ(run_merge({":ir\nf\n1\n1\n1\n$1\n1\n"}).version(), 12U);
  EXPECT_EQ(run_merge({ir_run(8), ":ir\ng\n1\n1\n1\n1\n2\n1\n0\n"}).version(), 12U);
}

TEST(OutputVersion, IsThatOfTheReleaseThatWasNamed) {
  for (const Release& release : all_releases()) {
    if (release.indexed < 4) continue;
    const MergeOutcome merged = run_merge({ir_run(10)}, {.consumer = &release});
    EXPECT_EQ(merged.version(), release.indexed);
    EXPECT_EQ(merged.content(), "f 0x1 [1]\n");
  }
}

TEST(OutputVersion, TellsClang22FromClang19ByTheirHashes) {
  const std::pair<File, uint32_t> cases[] = {
      {clang_22_run(), 13},
      {clang_19_run(), 12},
      {front_end(10, {kSmallHash, 0}), 12},
      {front_end(10, std::vector(4, kClippedHash), "_RNvCs1_3foo"), 12},
      {raw_file({{.name = "f", .hash = kClippedHash}}), 12}};
  for (const auto& [file, version] : cases) {
    const MergeOutcome merged = run_merge({file});
    EXPECT_EQ(merged.version(), version);
    EXPECT_EQ(merged.reasons(), Ids{});
  }
  // Functions that a filter removes are evidence all the same.
  EXPECT_EQ(run_merge({clang_19_run()}, {.function = "f0"}).version(), 12U);
}

TEST(OutputVersion, SaysWhenTheInputsLeaveDoubt) {
  const std::pair<Input, std::string> cases[] = {
      {front_end(10, {kClippedHash}),
       "19 to 22 hashed their functions: indexed version 12 is written, as for LLVM 19 to 21"},
      {front_end(5, {kSmallHash}),
       "10 to 12 hashed their functions: indexed version 5 is written, as for LLVM 6 to 10"},
      {front_end(4, {kSmallHash}),
       "3.9 to 9 hashed their functions: indexed version 4 is written, as for LLVM 3.9 to 5"}};
  for (const auto& [input, words] : cases) {
    expect_reason(run_merge({input}).account.findings, InstrReason::VersionInDoubt,
                  "the inputs do not show which of LLVM " + words)
        .advising("--llvm");
    EXPECT_EQ(run_merge({input}, {.text = true}).reasons(), Ids{});
  }
  EXPECT_EQ(run_merge({front_end(5, {kSmallHash})}, for_llvm("11")).reasons(), Ids{});
}

TEST(OutputVersion, IsNotDecidedByChance) {
  std::mt19937_64 random(19);
  for (int program = 0; program < 400; ++program) {
    std::vector<uint64_t> hashes(1 + program % 5);
    std::ranges::generate(hashes, std::ref(random));
    // Further runs of one program are no further evidence.
    EXPECT_EQ(run_merge(Inputs(4, front_end(10, hashes))).version(), 12U) << program;
  }
}

TEST(OutputVersion, IsNotDecidedByRustsUnmangledFunctions) {
  const File library = raw_file({{"api", kFullHash}}, 0);
  const File program = raw_file({{"api", kFullHash}, {"_RNvCs1_3foo4main", kFullHash}}, 0);
  const File large = front_end(10, std::vector(12, kClippedHash));
  for (const File& rust : {library, program}) {
    EXPECT_EQ(run_merge({large, rust}).version(), 13U);
    EXPECT_EQ(run_merge({large, rust}).reasons(), Ids{});
    EXPECT_EQ(run_merge({run_merge({large}).bytes, run_merge({rust}).bytes}).reasons(), Ids{});
  }
  EXPECT_EQ(run_merge({program}, {.consumer = find_release("22")}).version(), 13U);
  const MergeOutcome mixed = run_merge({large, raw_file({{"main", kFullHash}}, 0)});
  EXPECT_EQ(mixed.version(), 12U);
  EXPECT_EQ(mixed.reasons(), Ids{"hash-scheme-differs"});
}

TEST(OutputVersion, OfStagesInDoubtIsThatOfOneMerge) {
  Inputs runs;
  Inputs stages;
  for (const char* prefix : {"a", "b", "c", "d"}) {
    runs.emplace_back(front_end(10, {kSmallHash, kClippedHash}, prefix));
    stages.emplace_back(run_merge({runs.back()}).bytes);
  }
  EXPECT_EQ(run_merge(stages).bytes, run_merge(runs).bytes);
  EXPECT_EQ(run_merge(stages).version(), 13U);
  EXPECT_EQ(run_merge(stages).reasons(), Ids{});
  EXPECT_EQ(run_merge({run_merge(runs, for_llvm("19")).bytes}).version(), 12U)
      << "someone chose it";
}

TEST(OutputVersion, ForANamedReleaseIsTheNewestThatKeepsTheHashes) {
  const std::tuple<File, const char*, uint32_t> cases[] = {
      {clang_19_run(), "22", 12},
      {front_end(8, {kFullHash}), "23", 12},
      {front_end(8, {kSmallHash}), "22", 13},
      {front_end(10, {kClippedHash}), "22", 13},
      {indexed_file({{"f", kSmallHash}}, 0, 6), "22", 6},
      {front_end(5, {kSmallHash}), "12", 7},
      {raw_file({{.name = "f", .hash = 0, .bitmap = {1}}}, 0, 9), "22", 11}};
  for (const auto& [file, llvm, version] : cases) {
    const MergeOutcome merged = run_merge({file}, for_llvm(llvm));
    EXPECT_EQ(merged.version(), version) << llvm;
    EXPECT_EQ(merged.reasons(), Ids{}) << llvm;
  }
  EXPECT_EQ(run_merge({front_end(5, {kSmallHash})}, for_llvm("22")).reasons(),
            Ids{"version-in-doubt"});
}

TEST(OutputFit, WarnsOfAnotherHashScheme) {
  expect_reason(run_merge({clang_22_run()}, for_llvm("19")).account.findings,
                InstrReason::HashSchemeDiffers,
                "clang will not match all front-end hashes: indexed version 12 tells it to hash as "
                "LLVM 12 to 21 does, and an input, \"a\", was hashed as LLVM 22 does");
  const Ids differs = {"hash-scheme-differs"};
  EXPECT_EQ(run_merge({front_end(8, {kSmallHash})}, for_llvm("11")).reasons(), differs);
  EXPECT_EQ(run_merge({front_end(4, {kSmallHash}), front_end(8, {kSmallHash})}).reasons(), differs);

  EXPECT_EQ(run_merge({clang_22_run()}, for_llvm("23")).reasons(), Ids{});
  EXPECT_EQ(run_merge({clang_19_run()}, for_llvm("14")).reasons(), Ids{});
  EXPECT_EQ(run_merge({front_end(8, {kSmallHash})}, for_llvm("22")).reasons(), Ids{});
}

TEST(OutputFit, WarnsOfBitmapsThatWillBeMisread) {
  const auto run = [](uint32_t version) {
    return raw_file({{.name = "f", .hash = 0, .bitmap = {1}}}, 0, version);
  };
  expect_reason(
      run_merge({run(10)}, for_llvm("18")).account.findings, InstrReason::BitmapNumberingDiffers,
      "the MC/DC bitmaps will be misread: indexed version 11 tells a reader to number "
      "test vectors as LLVM 18 does, and an input, \"a\", numbers them as LLVM 19 to 22 does");
  EXPECT_EQ(run_merge({run(9)}).reasons(), Ids{});
  EXPECT_EQ(run_merge({run(10)}, for_llvm("23")).reasons(), Ids{});
}

TEST(OutputLosses, AreReportedFromTheLastReleaseThatHasThem) {
  const File full = build(full_indexed_profile(13));
  const auto merged_for = [&](std::string_view release) {
    MergeOptions options = for_llvm(release);
    options.drop_memprof = true;
    return run_merge({full}, options);
  };
  const std::tuple<const char*, const char*, std::string> losses[] = {
      {"18", "19", "indexed version 11 for LLVM 18 cannot hold vtable sites: 1 left out"},
      {"17", "18", "indexed version 10 for LLVM 17 cannot hold MC/DC bitmaps: 1 left out"},
      {"16", "17", "indexed version 9 for LLVM 16 cannot hold temporal traces: 1 left out"},
      {"15", "16", "indexed version 8 for LLVM 15 cannot hold binary ids: 1 left out"},
      {"4", "5", "indexed version 4 for LLVM 4 cannot hold memory operation sites: 1 left out"}};
  for (const auto& [release, next, message] : losses) {
    expect_reason(merged_for(release).account.findings, InstrReason::CannotHold, message)
        .with_severity(message.contains("binary ids") ? Severity::Note : Severity::Warning)
        .advising("`--llvm " + std::string(next) + "` or later");
    EXPECT_EQ(std::ranges::count(merged_for(next).reasons(), "cannot-hold") + 1,
              std::ranges::count(merged_for(release).reasons(), "cannot-hold"));
  }
  EXPECT_EQ(merged_for("4").content(Ids(5, "cannot-hold")),
            "secret_callee 0x1 [5 0]\nsecret_caller 0x2 [7] calls (secret_callee:5 ?:2)()\n");
}

TEST(OutputLosses, IncludeFlagsThatTheConsumerWouldRefuse) {
  const MergeOutcome merged = run_merge({ir_run(10, flags::kLoopEntries)}, for_llvm("19"));
  EXPECT_EQ(merged.profile().flags, flags::kIr);
  expect_reason(merged.account.findings, InstrReason::FlagNotHeld,
                "indexed version 12 for LLVM 19 cannot say that the profile has loop entry "
                "counters: a reader will take its counters for ordinary ones")
      .advising("`--llvm 20`");
  EXPECT_EQ(run_merge({ir_run(10, flags::kLoopEntries)}).reasons(), Ids{});

  const File entries = ir_run(10, flags::kByteCoverage | flags::kEntryOnly);
  EXPECT_EQ(run_merge({entries}, {.text = true}).reasons(), Ids{"flag-not-held"});
  EXPECT_EQ(run_merge({entries}, for_llvm("17", true)).reasons(), Ids(2, "flag-not-held"));
}

TEST(OutputLosses, TextLeavesUndefinedFunctionsOutOfTraces) {
  const std::string traces = ":temporal_prof_traces\n2\n2\n1\ngone,\n1\nf,gone,\nf\n1\n1\n1\n";
  const MergeOutcome merged = run_merge({traces}, {.text = true});
  expect_reason(merged.account.findings, InstrReason::CannotHold,
                "the text format cannot hold the steps of a trace in functions that the output "
                "lacks: 2 left out");
  EXPECT_TRUE(merged.bytes.contains("Traces:\n1\n"));
  EXPECT_TRUE(merged.bytes.contains("# Weight:\n1\nf,\n"));
  EXPECT_EQ(run_merge({traces}).profile().traces.size(), 2U);
}

TEST(OutputLosses, TextPutsAnUndefinedTargetWhereItWillReadBack) {
  for (const std::string gone : {"a", "b", "c", "d", "e", "g", "h"}) {
    const std::string calls = ":ir\nf\n1\n1\n1\n1\n0\n1\n2\nf:5\n" + gone + ":5\n";
    EXPECT_TRUE(run_merge({calls}, {.text = true}).bytes.contains("** External Symbol **:5\nf:5\n"))
        << gone;
  }
}

TEST(OutputLosses, IncludeVTableNamesThatWouldReadBackAsTwo) {
  const std::string text = ":ir\nf\n1\n1\n1\n1\n2\n1\n2\nx\x01y:5\nz:4\n";
  const MergeOutcome merged = run_merge({text}, {.keep_vtable_symbols = true});
  expect_reason(
      merged.account.findings, InstrReason::CannotHold,
      "indexed version 12 cannot hold vtable names with the byte 0x01 in them: 1 left out");
  EXPECT_EQ(merged.profile().vtable_names.size(), 1U);
}

TEST(OutputLosses, TextNamesOnlyTheTargetsThatItDefines) {
  const File run = build(full_raw_profile(10));
  const MergeOutcome merged = run_merge({run}, {.text = true});
  expect_reason(merged.account.findings, InstrReason::CannotHold,
                "the text format cannot hold binary ids: 1 left out");
  expect_reason(merged.account.findings, InstrReason::TargetsUnnamed,
                "the text format names only the targets that the output defines: 1 value will read "
                "as `** External Symbol **`")
      .advising("--keep-vtable-symbols");
  EXPECT_TRUE(run_merge({run}, {.text = true, .keep_vtable_symbols = true})
                  .content({"cannot-hold"})
                  .contains("vtables (secret_vtable:4)"));
}

TEST(OutputLosses, TextRefusesANameThatWouldReadBackAsSomethingElse) {
  expect_reason(run_merge({raw_file({{.name = "12"}})}, {.text = true}).account.findings,
                InstrReason::NameNotText,
                "a name, \"12\", cannot be written in the text format, which would read it back as "
                "something else");
  for (const char* name :
       {"#f", ":ir", "$3", "f\ng", "f\r", "f\xff", "\x1f\x8bz", "** External Symbol **"}) {
    const File run = raw_file({{.name = name}});
    EXPECT_FALSE(run_merge({run}, {.text = true}).account.output) << name;
    EXPECT_EQ(run_merge({run}).content(), name + std::string(" 0x1 [1]\n"));
  }
  const File traced = raw_file({{.name = "f<a,b>", .timestamp = 1}}, flags::kIr | flags::kTemporal);
  EXPECT_EQ(run_merge({traced}, {.text = true}).reasons(), Ids{"name-not-text"});
  for (const char* name : {"$s4main3fooyyF", "1a", "a.c:f", "-[A b:c:]", "f<a,b>", "gr\xf6\xdf"}) {
    EXPECT_EQ(run_merge({raw_file({{.name = "!"}, {.name = name}})}, {.text = true}).content(),
              "! 0x1 [1]\n" + std::string(name) + " 0x1 [1]\n");
  }
}

}  // namespace
}  // namespace proflens::testing
