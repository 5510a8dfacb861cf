// How records, values and traces add up.
#include <gtest/gtest.h>

#include <algorithm>

#include "base/bytes/md5.hpp"
#include "tests/support/merging.hpp"

namespace proflens::testing {
namespace {

constexpr uint64_t kContextHash = uint64_t{1} << 60;

TEST(MergeRecords, AddsEveryFormatAndVersionTogether) {
  Inputs inputs = {":ir\nf\n1\n2\n1\n10\n"};
  const std::vector<Record> records = {{.name = "f", .counters = {1, 10}}};
  for (const uint32_t version : {4, 5, 7, 8, 9, 10, 11}) {
    inputs.emplace_back(raw_file(records, flags::kIr, version));
    inputs.emplace_back(build(RawProfile{version, 4, ByteOrder::Big, flags::kIr, records}));
  }
  for (uint32_t version = 1; version <= 14; ++version) {
    inputs.emplace_back(indexed_file(records, flags::kIr, version));
  }
  inputs.emplace_back(gzip(raw_file(records)));
  inputs.emplace_back(raw_file(records).bytes + raw_file(records, flags::kIr, 8).bytes);
  EXPECT_EQ(run_merge(inputs).content({"two-raw-versions"}), "f 0x1 [32 320]\n");
}

TEST(MergeRecords, WeightsEveryCountButNoBitmap) {
  const auto records = [](uint8_t bits, uint64_t size, uint64_t callee) -> std::vector<Record> {
    return {{.name = "f",
             .counters = {1, 10},
             .bitmap = {bits, 0},
             .calls = {{{callee, 7}}},
             .sizes = {{{8, 1}, {size, 2}}},
             .address = 0x100}};
  };
  const std::string_view sum = "f 0x1 [8 80] bitmap 0700 calls (f:56) sizes (32:10 8:8 16:6)\n";
  EXPECT_EQ(run_merge({{raw_file(records(3, 16, 0x100)), 3}, {raw_file(records(6, 32, 0x100)), 5}})
                .content(),
            sum);
  EXPECT_EQ(run_merge({{indexed_file(records(3, 16, name_ref_of("f"))), 3},
                       {indexed_file(records(6, 32, name_ref_of("f"))), 5}})
                .content(),
            sum);
}

TEST(MergeRecords, CountsTheRunsThatSetACoverageByte) {
  const auto run = [](std::vector<uint64_t> covered) {
    return raw_file({{.name = "f", .counters = std::move(covered)}},
                    flags::kIr | flags::kByteCoverage);
  };
  EXPECT_EQ(run_merge({run({1, 0, 0}), {run({1, 1, 0}), 4}, run({1, 0, 0})}).content(),
            "f 0x1 [6 4 0]\n");
}

TEST(MergeRecords, SaturatesBelowThePseudoCounts) {
  constexpr uint64_t kLarge = uint64_t{1} << 55;
  const File run = raw_file({{.name = "f", .counters = {1, kLarge, kLarge}}, {.name = "g"}});
  // By one weight, and by a sum of runs of which each fits.
  for (const Inputs& inputs : {Inputs{{run, 600}}, Inputs(4, {run, 150})}) {
    const MergeOutcome merged = run_merge(inputs);
    EXPECT_EQ(merged.content({"counter-overflow"}),
              "f 0x1 [600 18446744073709551613 18446744073709551613]\ng 0x1 [600]\n");
    expect_reason(merged.account.findings, InstrReason::CounterOverflow,
                  "a count does not fit in 64 bits in function \"f\": counter 1 stops at "
                  "18446744073709551613")
        .known_to_llvm_as("counter_overflow");
    EXPECT_EQ(merged.account.saturated.count, 2U);
    EXPECT_EQ(merged.account.saturated.first.at(0).function, "f");
  }
}

TEST(MergeRecords, SaturatesValueCounts) {
  const File run = raw_file({{.name = "f", .sizes = {{}, {{8, uint64_t{1} << 63}}}}});
  const MergeOutcome merged = run_merge({run, run, run});
  EXPECT_EQ(merged.content({"counter-overflow"}), "f 0x1 [3] sizes ()(8:18446744073709551615)\n");
  expect_reason(merged.account.findings, InstrReason::CounterOverflow,
                "a count does not fit in 64 bits in function \"f\": a value at site 1 stops at "
                "18446744073709551615");
}

TEST(MergeRecords, KeepsPseudoCountsAsMarkers) {
  const File warm = indexed_file({{.name = "f", .counters = {kPseudoWarm, 0}}});
  const File hot = indexed_file({{.name = "f", .counters = {kPseudoHot, 0}}});
  EXPECT_EQ(run_merge({{warm, 3}, warm}).content(), "f 0x1 [18446744073709551614 0]\n");
  EXPECT_EQ(run_merge({warm, {hot, 3}, warm}).content(), "f 0x1 [18446744073709551615 0]\n");
  EXPECT_EQ(run_merge({hot}).account.input(0).total_count, 0U);
}

TEST(MergeRecords, OfRecordsWithEqualCountsThatCannotBeAddedTheLargerWins) {
  struct Contest {
    Record loser;
    Record winner;
    std::string kept;
    std::string dropped;
    std::string_view llvm_error;
  };
  const Contest contests[] = {
      {{.counters = {2}, .bitmap = {1, 1}},
       {.counters = {1, 1}},
       "2 counters",
       "1 counter",
       "count_mismatch"},
      {{.bitmap = {1}, .sizes = {{}, {}}},
       {.bitmap = {2, 2}},
       "2 bitmap bytes",
       "1 bitmap byte",
       "bitmap_mismatch"},
      {{.sizes = {{{8, 1}}}},
       {.sizes = {{}, {}}},
       "2 memory operation sites",
       "1 memory operation site",
       "value_site_count_mismatch"},
      {{.counters = {kPseudoHot}}, {}, "real counts", "a pseudo count", "count_mismatch"}};
  for (Contest contest : contests) {
    contest.loser.name = contest.winner.name = "f";
    const File loser = indexed_file({contest.loser});
    const File winner = indexed_file({contest.winner});
    const MergeOutcome merged = run_merge({loser, winner, loser, winner});
    EXPECT_EQ(merged.bytes, run_merge({winner, winner}).bytes) << contest.kept;
    EXPECT_EQ(merged.bytes, run_merge({winner, loser, winner}).bytes) << contest.kept;
    expect_reason(merged.account.findings, InstrReason::RecordsDiffer,
                  "two records of a function, \"f\", have one hash and cannot be added: the one "
                  "with " +
                      contest.kept + " in \"b\" is kept, and the one with " + contest.dropped +
                      " in \"a\" is dropped: 2 inputs lost " +
                      (contest.dropped == "a pseudo count" ? "0%" : "50%") +
                      " of the function's counts")
        .with_severity(Severity::Warning)
        .known_to_llvm_as(contest.llvm_error);
    EXPECT_EQ(merged.account.dropped_records.count, 1U);
    EXPECT_EQ(merged.account.dropped_records.first.at(0).input, 0U);
  }
}

File with_hashes(std::initializer_list<uint64_t> hashes) {
  std::vector<Record> records;
  for (const uint64_t hash : hashes) records.push_back({.name = "f", .hash = hash});
  return raw_file(records);
}

TEST(MergeRecords, WarnsOfFilesThatShareANameAndNoneOfItsHashes) {
  const MergeOutcome merged = run_merge({with_hashes({9}), with_hashes({9}), with_hashes({2})});
  EXPECT_EQ(merged.content({"hash-mismatch"}), "f 0x2 [1]\nf 0x9 [2]\n");
  expect_reason(merged.account.findings, InstrReason::HashMismatch,
                "a function, \"f\", has different hashes in two files: 0x0000000000000009 in \"a\" "
                "and 0x0000000000000002 in \"c\"");
  EXPECT_EQ(merged.account.several_hashes.count, 1U);
  EXPECT_EQ(merged.account.several_hashes.first.at(0).hashes, (std::vector<uint64_t>{2, 9}));
  EXPECT_EQ(run_merge({with_hashes({1, 2}), with_hashes({1}), with_hashes({2})}).reasons(),
            Ids{"hash-mismatch"});
}

TEST(MergeRecords, TakesSeveralHashesAsNormalOtherwise) {
  EXPECT_EQ(run_merge({with_hashes({2, 1}), with_hashes({2, 3})}).content(),
            "f 0x1 [1]\nf 0x2 [2]\nf 0x3 [1]\n");
  EXPECT_EQ(run_merge({with_hashes({0}), with_hashes({1})}).reasons(), Ids{});
  const MergeOutcome with_context =
      run_merge({with_hashes({1}), raw_file({{.name = "f", .hash = kContextHash}},
                                            flags::kIr | flags::kContextSensitive)});
  EXPECT_EQ(with_context.reasons(), Ids{});
  EXPECT_EQ(with_context.account.several_hashes.count, 0U);
  EXPECT_TRUE(with_context.profile().has(flags::kContextSensitive));
}

File with_sizes(uint64_t first, uint64_t end, uint64_t count) {
  Sites sizes(1);
  for (uint64_t size = first; size < end; ++size) sizes[0].push_back({size, count});
  return raw_file({{.name = "f", .sizes = sizes}});
}

TEST(MergeValues, GoByFallingCountThenValueAndAreCutOnceAtTheEnd) {
  // A cut after the second input would lose the first count of the size 299.
  const MergeOutcome merged =
      run_merge({with_sizes(100, 300, 1), with_sizes(0, 100, 1), with_sizes(299, 300, 1)});
  std::vector<ValueCount> expected = {{299, 2}};
  for (uint64_t size = 0; size < 254; ++size) expected.push_back({size, 1});
  EXPECT_EQ(merged.profile().values, expected);
  expect_reason(merged.account.findings, InstrReason::ValuesCut,
                "a site holds at most 255 values: the rarest were left out at 1 site")
      .with_severity(Severity::Note);
  EXPECT_EQ(run_merge({with_sizes(0, 200, 1), with_sizes(100, 255, 1)}).reasons(), Ids{});
}

TEST(MergeValues, FollowsTargetsWhereverARunWasLoaded) {
  const auto run = [](uint64_t f, uint64_t g, uint64_t table) {
    return build(RawProfile{.flags = flags::kIr,
                            .records = {{.name = "f",
                                         .calls = {{{f, 1}, {g, 10}}},
                                         .vtables = {{{table + 16, 2}}},
                                         .address = f},
                                        {.name = "g", .address = g}},
                            .vtables = {{"table", table, 32}}});
  };
  // In the last two the functions have changed places.
  const MergeOutcome merged = run_merge({run(0x100, 0x200, 0x900), run(0x5100, 0x5200, 0x5900),
                                         run(0x200, 0x100, 0x700), run(0x5200, 0x5100, 0x900)},
                                        {.keep_vtable_symbols = true});
  EXPECT_EQ(merged.content(), "f 0x1 [4] calls (g:40 f:4) vtables (table:8)\ng 0x1 [4]\n");
  EXPECT_EQ(merged.recognised_runs, 3U);
}

TEST(MergeValues, AddsUnknownTargetsByRank) {
  const auto run = [](std::vector<ValueCount> targets) {
    return raw_file({{.name = "f", .calls = {std::move(targets)}}});
  };
  EXPECT_EQ(run_merge({run({{0x10, 1}, {0x20, 50}}), {run({{0x10, 300}, {0x30, 2}, {0x40, 4}}), 2}})
                .content(),
            "f 0x1 [3] calls (?:650 ?:9 ?:4)\n");
}

TEST(MergeFilters, SparseDropsANameOnlyIfAllItsRecordsAreZero) {
  const File run = raw_file({{.name = "bits", .counters = {0}, .bitmap = {4}},
                             {.name = "idle", .counters = {0, 0}, .bitmap = {0}},
                             {.name = "twin", .hash = 1, .counters = {0}},
                             {.name = "valued", .counters = {0}, .sizes = {{{8, 1}}}},
                             {.name = "twin", .hash = 2, .counters = {0, 3}}});
  const MergeOutcome merged = run_merge({run}, {.sparse = true});
  EXPECT_EQ(merged.content(), "bits 0x1 [0] bitmap 04\ntwin 0x1 [0]\ntwin 0x2 [0 3]\n");
  EXPECT_EQ(merged.profile().stored_summaries.at(0).functions, 3U);
}

TEST(MergeFilters, SelectsNamesByRegularExpression) {
  const File run = raw_file({{.name = "get"}, {.name = "forget"}, {.name = "set"}, {.name = "x"}});
  EXPECT_EQ(run_merge({run}, {.function = "^(g|s)et"}).content(), "get 0x1 [1]\nset 0x1 [1]\n");
  EXPECT_EQ(run_merge({run}, {.function = "et", .no_function = "get"}).content(), "set 0x1 [1]\n");

  const MergeOutcome none = run_merge({run}, {.sparse = true, .no_function = "."});
  EXPECT_EQ(none.content({"all-filtered-out"}), "");
  expect_reason(none.account.findings, InstrReason::AllFilteredOut,
                "the output holds no functions: the inputs have 4, and `--sparse` and "
                "`--no-function` left none");
}

/// Each letter is a function, in the order of the first calls.
File calling(std::string_view order) {
  std::vector<Record> records;
  for (const char* name : {"f", "g", "h", "i"}) {
    records.push_back({.name = name, .timestamp = order.contains(name) ? order.find(name) + 1 : 0});
  }
  return raw_file(records, flags::kIr | flags::kTemporal);
}

TemporalTrace trace(uint64_t weight, std::string_view order) {
  TemporalTrace made{weight};
  for (const char name : order) made.name_refs.push_back(name_ref_of({&name, 1}));
  return made;
}

TEST(MergeTraces, TakesOneFromEachRunAndWeightsStoredOnes) {
  const MergeOutcome first = run_merge({{calling("hf"), 3}, calling("fgh"), calling("")});
  EXPECT_EQ(first.profile().traces, (std::vector{trace(1, "fgh"), trace(3, "hf")}));
  EXPECT_EQ(first.profile().trace_stream_size, 2U);

  const Profile second = run_merge({{first.bytes, 5}, {calling("i"), 7}}).profile();
  EXPECT_EQ(second.traces, (std::vector{trace(5, "fgh"), trace(7, "i"), trace(15, "hf")}));
  EXPECT_EQ(second.trace_stream_size, 3U);
}

TEST(MergeTraces, CutsLongOnes) {
  EXPECT_EQ(run_merge({calling("ihgf")}, {.max_trace_length = 2}).profile().traces,
            std::vector{trace(1, "ih")});
}

TEST(MergeTraces, KeepsThoseWithTheSmallestContentHashes) {
  Inputs runs;
  std::vector<TemporalTrace> expected;
  std::string order = "fghi";
  do {
    runs.emplace_back(calling(order));
    expected.push_back(trace(1, order));
  } while (std::ranges::next_permutation(order).found);
  std::ranges::sort(expected, {}, [](const TemporalTrace& each) {
    File refs;
    for (const uint64_t ref : each.name_refs) refs.put(ref, 8);
    return name_ref_of(refs.bytes);
  });
  expected.resize(5);
  std::ranges::sort(expected);

  const Profile merged = run_merge(runs, {.trace_reservoir_size = 5}).profile();
  EXPECT_EQ(merged.traces, expected);
  EXPECT_EQ(merged.trace_stream_size, 24U);
}

TEST(RecordsThatCannotBeAdded, TheShapeWithTheMostCountsWins) {
  const File good = raw_file({{"f", 1, {1000, 500}}});
  Inputs inputs(5, raw_file({{"f", 1, {1, 2, 3}}, {"f", 1, {1, 2, 1}}}));
  inputs.insert(inputs.begin() + 2, good);
  for (const size_t mergers : {1, 3}) {
    const MergeOutcome merged = run_merge(inputs, {}, mergers);
    EXPECT_EQ(merged.content({"records-differ"}), "f 0x1 [1000 500]\n");
    expect_reason(merged.account.findings, InstrReason::RecordsDiffer,
                  "two records of a function, \"f\", have one hash and cannot be added: the one "
                  "with 2 counters in \"c\" is kept, and the one with 3 counters in \"a\" is "
                  "dropped: 5 inputs lost 3.23% of the function's counts");
  }
}

TEST(MergeRecords, ARecordWithoutABitmapOrSitesIsAddedToOneWithThem) {
  const File plain = raw_file({{"f", 1, {100, 50}}});
  const File with_bitmap = raw_file({{.name = "f", .counters = {1, 2}, .bitmap = {5}}});
  const File with_sizes = raw_file({{.name = "f", .counters = {10, 20}, .sizes = {{{8, 3}}}}});
  const File with_calls = indexed_file(
      {{.name = "f", .counters = {0, 1}, .calls = {{{name_ref_of("f"), 7}}}, .sizes = {{{8, 1}}}}});
  for (const size_t mergers : {1, 3}) {
    EXPECT_EQ(run_merge({plain, with_bitmap, with_sizes, with_calls}, {}, mergers).content(),
              "f 0x1 [111 73] bitmap 05 calls (f:7) sizes (8:4)\n");
  }
}

TEST(MergeRecords, ARecordWithoutABitmapGoesToTheOneWithMoreCounts) {
  const MergeOutcome merged =
      run_merge({raw_file({{"f", 1, {60}}}), raw_file({{"f", 1, {100}, {1}}}),
                 raw_file({{"f", 1, {40}, {2, 2}}})});
  EXPECT_EQ(merged.content({"records-differ"}), "f 0x1 [160] bitmap 01\n");
  expect_reason(merged.account.findings, InstrReason::RecordsDiffer,
                "two records of a function, \"f\", have one hash and cannot be added: the one "
                "with 1 bitmap byte in \"b\" is kept, and the one with 2 bitmap bytes in \"c\" is "
                "dropped: 1 input lost 20% of the function's counts");
}

TEST(NamePatterns, AreTakenOnlyAsPosixDefinesThem) {
  for (const char* pattern :
       {"f[0-9]$", "^(a|b)+c{2,3}", "a\\.c", "[]a-c[:digit:]-]", "[^\\d]", "x{1,}"})
    EXPECT_TRUE(check_options({.function = pattern})) << pattern;
  for (const char* pattern :
       {"f\\d$", "\\w", "\\<f", "(a)\\1", "*a", "a+?", "(?:a)", "a{,3}", "a{", "a{3,2}", "a{256}",
        "a)", "(a", "[a", "[z-a]", "[[:word:]]", "[[.a.]]", "a\\"})
    EXPECT_FALSE(check_options({.no_function = pattern})) << pattern;
}

}  // namespace
}  // namespace proflens::testing
