// Which inputs go in, and the account of them.
#include <gtest/gtest.h>

#include "instr/merge/verdict.hpp"
#include "instr/report/account.hpp"
#include "instr/report/file_json.hpp"
#include "tests/support/json.hpp"
#include "tests/support/merging.hpp"
#include "workspace/inspection.hpp"

namespace proflens::testing {
namespace {

File run_with(uint64_t flags, uint32_t version = 10) {
  return raw_file({{.name = "f", .counters = {1}}}, flags, version);
}

File good_run() { return run_with(flags::kIr); }
std::string cut_run() { return good_run().cut(150); }

TEST(MergeInputs, AnEmptyFileHasNoSay) {
  const MergeOutcome merged = run_merge({"", good_run(), ""});
  EXPECT_EQ(merged.bytes, run_merge({good_run()}).bytes);
  EXPECT_EQ(merged.content({"empty-runs-skipped"}), "f 0x1 [1]\n");
  EXPECT_EQ(merged.input(0).status, InputStatus::Empty);
  EXPECT_EQ(reasons_of(merged.input(0).findings), Ids{});
}

TEST(MergeInputs, NorHasAProfileWithoutFunctions) {
  const File bare = raw_file({}, 0, 11);
  EXPECT_EQ(run_merge({bare, good_run()}).bytes, run_merge({good_run()}).bytes);
  expect_reason(run_merge({bare}).account.findings, InstrReason::AllFilteredOut,
                "the output holds no functions: the inputs have 0");
}

TEST(MergeInputs, RunsOfOneProgramShareTheirOutcomeAndKeepTheirTotals) {
  const File longer = raw_file({{.name = "f", .counters = {7}}});
  const Account account = run_merge({good_run(), cut_run(), longer}).account;
  EXPECT_EQ(account.input(0).outcome, account.input(2).outcome);
  EXPECT_EQ(account.input(1).outcome->status, InputStatus::Rejected);
  EXPECT_EQ(account.input(0).total_count, 1U);
  EXPECT_EQ(account.input(2).total_count, 7U);
}

TEST(MergeInputs, WarnsIfAllAreEmpty) {
  const MergeOutcome merged = run_merge({"", ""});
  EXPECT_EQ(merged.content({"only-empty-inputs"}), "");
  expect_reason(merged.account.findings, InstrReason::OnlyEmptyInputs,
                "there was nothing to merge but 2 empty files: the output holds no functions")
      .with_severity(Severity::Warning);
}

TEST(MergeInputs, CountersThatMeanDifferentThingsNeedAFlag) {
  using namespace flags;
  const auto with_bitmap = [](uint32_t version) {
    return raw_file({{.name = "f", .hash = 0, .bitmap = {1}}}, 0, version);
  };
  const std::tuple<File, File, std::string, std::string> pairs[] = {
      {run_with(0), good_run(), "front-end instrumentation", "IR instrumentation"},
      {good_run(), run_with(kIr | kByteCoverage), "counts", "single-byte coverage"},
      {run_with(kIr | kByteCoverage), run_with(kIr | kByteCoverage | kEntryOnly), "block coverage",
       "function entry coverage"},
      {good_run(), run_with(kIr | kEntryFirst), "the usual order of counters",
       "the entry counter first"},
      {good_run(), run_with(kIr | kLoopEntries), "the usual placement of counters",
       "loop entry counters"},
      {with_bitmap(10), with_bitmap(9), "MC/DC bitmaps of LLVM 19 or later",
       "MC/DC bitmaps of LLVM 18"}};
  for (const auto& [first, second, first_kind, second_kind] : pairs) {
    const Inputs inputs = {"", second, first, second};
    const std::string message = "the counters mean different things: " + first_kind +
                                " in \"c\" does not go with " + second_kind + " in \"b\"";
    // No failure mode can tell which side to leave out.
    const MergeOutcome refused = run_merge(inputs, {.failure_mode = FailureMode::Warn});
    EXPECT_FALSE(refused.account.output);
    expect_reason(refused.account.findings, InstrReason::MixedKinds, message)
        .with_severity(Severity::Error)
        .advising("--allow-mixed");

    const MergeOutcome allowed = run_merge(inputs, {.allow_mixed = true});
    EXPECT_EQ(allowed.profile().counters, std::vector<uint64_t>{3});
    expect_reason(allowed.account.findings, InstrReason::MixedKinds, message)
        .with_severity(Severity::Warning);
  }
}

TEST(MergeInputs, FindsFrontEndDataInAnyFormatAndInsideOneFile) {
  for (const Input& front_end : Inputs{"f\n1\n1\n1\n", indexed_file({{.name = "f"}}, 0)}) {
    EXPECT_EQ(run_merge({good_run(), front_end}).reasons(), Ids{"mixed-kinds"});
  }
  EXPECT_FALSE(run_merge({run_with(0).bytes + good_run().bytes}).account.output);
}

TEST(MergeInputs, DataThatCannotBeCarriedNeedsAFlag) {
  const std::vector<Record> gpu = {{.name = "f", .uniform_counters = {1}}};
  const std::tuple<File, std::string, std::string, MergeOptions> cases[] = {
      {raw_file(gpu, flags::kIr, 11),
       "GPU uniformity data",
       "--drop-uniformity",
       {.drop_uniformity = true}},
      {indexed_file(gpu, flags::kIr, 14),
       "GPU uniformity data",
       "--drop-uniformity",
       {.drop_uniformity = true}}};
  for (const auto& [file, what, flag, options] : cases) {
    const MergeOutcome refused = run_merge({file}, {.drop_memprof = true});
    EXPECT_FALSE(refused.account.output);
    expect_reason(refused.input(0).findings, InstrReason::UnmergeableData,
                  "the file has " + what + ", which proflens cannot carry into a merged profile")
        .advising(flag);

    const MergeOutcome dropped = run_merge({file}, options);
    EXPECT_EQ(dropped.bytes, run_merge({run_with(flags::kIr, 11)}).bytes);
    expect_reason(dropped.input(0).findings, InstrReason::UnmergeableDataDropped,
                  "the file's " + what + " is left out, as `" + flag + "` asks");
  }
}

TEST(MergeFailure, OneBadInputStopsTheMergeAndKeepsItsDiagnosis) {
  const MergeOutcome merged = run_merge({good_run(), cut_run(), ""});
  EXPECT_FALSE(merged.account.output);
  expect_reason(merged.account.findings, InstrReason::InputsRejected,
                "nothing was written: 1 of 3 inputs could not be merged")
      .advising("--failure-mode=all");
  EXPECT_EQ(merged.input(1).status, InputStatus::Rejected);

  const Json in_merge = parsed(findings_json(merged.input(1).findings));
  EXPECT_EQ(in_merge, parsed(findings_json(examine_bytes(cut_run()).findings)));
  EXPECT_EQ(in_merge["diagnostics"][0]["code"], "truncated");
}

TEST(MergeFailure, NoModeSkipsAnInputThatMemoryRanOutOn) {
  for (const FailureMode mode : {FailureMode::Any, FailureMode::All, FailureMode::Warn}) {
    Merger merger({.failure_mode = mode});
    merger.add({0, "read"}, as_bytes(good_run()));
    merger.reject({1, "unread"}, 0, Diagnostic(FileReason::OutOfMemory));
    const Account account = merger.finish().account;
    EXPECT_FALSE(account.output);
    expect_reason(account.findings, InstrReason::InputsOutOfMemory,
                  "nothing was written: memory ran out on 1 of 2 inputs");
  }
}

TEST(MergeFailure, ATolerantMergeSaysHowManyItLeftOut) {
  for (const FailureMode mode : {FailureMode::All, FailureMode::Warn}) {
    const MergeOutcome merged =
        run_merge({cut_run(), good_run(), "f\nx\n"}, {.failure_mode = mode});
    EXPECT_EQ(merged.content({"inputs-left-out"}), "f 0x1 [1]\n");
    expect_reason(merged.account.findings, InstrReason::InputsLeftOut,
                  "2 of 3 inputs could not be merged: the output lacks their counts");
  }
}

TEST(MergeFailure, SaysWhyNothingCanBeMerged) {
  for (const FailureMode mode : {FailureMode::Any, FailureMode::All, FailureMode::Warn}) {
    const MergeOutcome merged = run_merge({cut_run(), "", "f\n1\nx\n"}, {.failure_mode = mode});
    EXPECT_EQ(merged.account.output.has_value(), mode == FailureMode::Warn);
    expect_reason(merged.account.findings, InstrReason::NothingMerged,
                  "no profile can be merged: of 3 inputs, 2 had errors (malformed and truncated) "
                  "and 1 had 0 bytes")
        .with_severity(mode == FailureMode::Warn ? Severity::Warning : Severity::Error);
  }
}

TEST(MergeFailure, NothingOfABadInputGoesIn) {
  RawProfile program{
      .flags = flags::kIr | flags::kTemporal,
      .records = {{.name = "f", .timestamp = 1}, {.name = "g", .sizes = {{{8, 1}}}}}};
  const File run = build(program);
  program.binary_ids = {"other id"};
  program.records[0].name = "other";
  const Inputs bad_inputs = {
      run.cut(run.size() - 8), run.with("g.TotalSize", 4096),
      run.patched({run.at("g.counters").offset + 8, 8}, (uint64_t{1} << 56) + 1),
      build(program).bytes + cut_run(), ":ir\nf\n1\n1\n5\n\ng\n1\n1\nx\n"};
  const MergeOptions options = {.failure_mode = FailureMode::All};
  const std::string expected = run_merge({run, run}, options).bytes;
  for (const Input& bad : bad_inputs) {
    // Before its program is known, and after.
    const MergeOutcome merged = run_merge({bad, run, bad, run, bad}, options);
    EXPECT_EQ(merged.account.count(InputStatus::Rejected), 3U);
    EXPECT_EQ(merged.bytes, expected);
  }
}

TEST(MergeOptionsCheck, RefusesWhatCannotWork) {
  const auto expect_invalid = [](const auto& result, std::string_view message) {
    ASSERT_FALSE(result);
    Findings findings;
    findings.add(result.error());
    expect_reason(findings, FileReason::InvalidOption, message);
  };
  expect_invalid(check_options(for_llvm("3.8")),
                 "the release \"3.8\" is invalid: proflens writes for LLVM 3.9 and later");
  for (const std::string weight : {"0", "-1", "1.5", "0x2", "18446744073709551616"}) {
    expect_invalid(parse_weight(weight), "the weight \"" + weight +
                                             "\" is invalid: it must be a whole number from 1 to "
                                             "18446744073709551615");
  }
  EXPECT_EQ(parse_weight(" 18446744073709551615 ").value_or(0), UINT64_MAX);
  EXPECT_FALSE(check_options({.function = "("}));
  EXPECT_FALSE(check_options({.no_function = "["}));
}

TEST(MergeAccount, TellsOfEachInputAndItsShare) {
  const File identified = build(RawProfile{.version = 8,
                                           .flags = flags::kIr,
                                           .records = {{.name = "f", .counters = {3}}},
                                           .binary_ids = {"\x01\xab"}});
  const Json json =
      parsed(account_json(run_merge({{identified, 2}, "", cut_run(), ":ir\ng\n1\n1\n2\n"},
                                    {.failure_mode = FailureMode::All})
                              .account));
  Json rows;
  for (const Json& input : json["inputs"]) {
    rows.push_back(Json::array({input["name"], input["status"], input["format"], input["version"],
                                input["kind"], input["binary_ids"], input["share"]}));
  }
  EXPECT_EQ(rows, Json::parse(R"([["a", "merged", "raw", 8, "ir", ["01ab"], 0.75],
                                  ["b", "empty", null, null, null, [], 0.0],
                                  ["c", "rejected", "raw", 10, null, [], 0.0],
                                  ["d", "merged", "text", null, "ir", [], 0.25]])"));
  EXPECT_EQ(
      json["totals"],
      Json::parse(
          R"({"inputs": 4, "merged": 2, "empty": 1, "salvaged": 0, "rejected": 1, "repeated": 0})"));
  EXPECT_EQ(json["output"]["version"], 7);
  EXPECT_EQ(json["output"]["functions"], 2);
}

TEST(MergeAccount, TellsApartInputsThatShareAnOutcome) {
  const auto run = [](uint64_t count) { return raw_file({{.name = "f", .counters = {count}}}); };
  Account account = run_merge({run(1), {run(2), 3}, "", run(3)}).account;
  ASSERT_EQ(account.inputs[0].outcome, account.inputs[1].outcome);
  account.inputs[1].name = "a \"{quoted}\"\n\xff";
  const Json json = parsed(account_json(account));
  Json rows;
  for (const Json& input : json["inputs"]) {
    rows.push_back(Json::array(
        {input["name"], input["status"], input["weight"], input["total_count"], input["share"]}));
  }
  EXPECT_EQ(rows, Json::parse(R"([["a", "merged", "1", "1", 0.1],
                                  ["a \"{quoted}\"\n\ufffd", "merged", "3", "2", 0.6],
                                  ["c", "empty", "1", "0", 0.0],
                                  ["d", "merged", "1", "3", 0.3]])"));
  EXPECT_EQ(parsed(account_json({}))["inputs"], Json::array());
}

TEST(MergeQueries, TakeEachInputFromTheInbox) {
  const File run = good_run();
  Core core;
  EXPECT_EQ(core.text("startMerge", {{"skipBadInputs", true}}), "null");
  core.put(run.bytes);
  for (const char* weight : {"2", "0", "3"}) core.ask("addToMerge", {{"weight", weight}});
  EXPECT_EQ(core.ask("finishMerge")["totals"]["rejected"], 1);
  EXPECT_EQ(core.text("mergeOutput"), run_merge({{run, 5}}).bytes);
}

TEST(MergeQueries, ReportBadOptionsAndWriteNothing) {
  for (const Json& options : {Json{{"noFunction", "("}}, Json{{"llvm", "999"}}}) {
    Core core;
    EXPECT_EQ(core.ask("startMerge", options)["diagnostics"][0]["code"], "invalid-option");
    EXPECT_EQ(core.text("addToMerge"),
              "error: the job that this query belongs to is not under way");
    EXPECT_EQ(core.text("mergeOutput"), "error: no merge has an output");
  }
}

TEST(MissingInput, FailsAMergeInEveryMode) {
  for (const FailureMode mode : {FailureMode::Any, FailureMode::All, FailureMode::Warn}) {
    Merger merger({.failure_mode = mode});
    merger.add({0, "a"}, as_bytes("f\n1\n1\n5\n"));
    merger.reject({1, "gone"}, 0, Diagnostic(FileReason::NoSuchFile));
    const Account account = merger.finish().account;
    EXPECT_FALSE(account.output);
    expect_reason(account.inputs[1].outcome->findings, FileReason::NoSuchFile,
                  "the file does not exist");
    expect_reason(account.findings, InstrReason::InputsMissing,
                  "nothing was written: 1 of 2 inputs could not be found");
  }
}

TEST(EmptyInput, IsSkippedWithOneNoteUnlessItIsAProfdata) {
  expect_reason(run_merge({"", "f\n1\n1\n5\n", ""}).account.findings, InstrReason::EmptyRunsSkipped,
                "skipped 2 empty runs of 3 inputs: a and c")
      .with_severity(Severity::Note);
  Merger merger({});
  merger.add({0, "a"}, as_bytes("f\n1\n1\n5\n"));
  merger.add({1, "shard.profdata"}, {});
  EXPECT_EQ(reasons_of(merger.finish().account.findings), Ids{"inputs-rejected"});
}

TEST(ResultWithoutFunctions, NeverReplacesAProfileThatHasSome) {
  MergeOutcome merged = run_merge({""});
  EXPECT_FALSE(inspect("old", as_bytes(merged.bytes)).has_content());
  for (const char* const old : {"f\n1\n1\n5\n", "f:1:1\n 1: 1\n"})
    EXPECT_TRUE(inspect("old", as_bytes(old)).has_content()) << old;
  refuse_to_empty("old", merged.account);
  EXPECT_FALSE(merged.account.output);
  expect_reason(merged.account.findings, InstrReason::OutputWouldBeEmptied,
                "nothing was written: the result holds no functions, and would replace a profile, "
                "\"old\", that has some");
}

}  // namespace
}  // namespace proflens::testing
