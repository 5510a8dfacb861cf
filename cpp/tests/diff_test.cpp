#include "instr/report/diff.hpp"

#include <random>

#include "instr/compare/gate.hpp"
#include "instr/compare/overlap.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/json.hpp"
#include "tests/support/samples.hpp"

namespace proflens::testing {
namespace {

using Statuses = std::multimap<std::string, std::string>;

Profile profile_of(std::vector<Record> records, uint64_t kind = flags::kIr) {
  return *examine_bytes(build(RawProfile{.flags = kind, .records = std::move(records)})).profile;
}

struct Compared {
  Compared(std::vector<Record> older, std::vector<Record> newer)
      : before(profile_of(std::move(older))),
        after(profile_of(std::move(newer))),
        diff(before, after, Layer::Plain) {}

  Json rows(const ChangeQuery& query = {}) const {
    return parsed(change_listing(diff, select_changes(diff, query)).rows().rows);
  }
  Statuses statuses() const {
    Statuses all;
    for (const Json& row : rows()) {
      all.emplace(row["name"], row.contains("base_name")
                                   ? row["renamed_by"].get<std::string>() + " " +
                                         row["base_name"].get<std::string>()
                                   : row["status"].get<std::string>());
    }
    return all;
  }

  Profile before;
  Profile after;
  Diff diff;
};

TEST(Diff, SortsFunctionsByKindOfChange) {
  const Compared both({{"same", 1, {10}},
                       {"changed", 1, {20, 10}},
                       {"stale", 1, {40}},
                       {"grown", 1, {5}},
                       {"gone", 1, {15}},
                       {"unused", 0, {0}}},
                      {{"same", 1, {10}},
                       {"changed", 1, {5, 25}},
                       {"stale", 2, {40}},
                       {"grown", 1, {5, 0}},
                       {"new", 1, {15}},
                       {"unused", 9, {0}}});
  EXPECT_EQ(both.statuses(), (Statuses{{"changed", "changed"},
                                       {"stale", "stale"},
                                       {"grown", "stale"},
                                       {"gone", "removed"},
                                       {"new", "added"},
                                       {"unused", "removed"},
                                       {"unused", "added"}}));
  const Json figures = parsed(diff_json(both.diff));
  EXPECT_DOUBLE_EQ(figures["overlap"], 0.25);
  EXPECT_DOUBLE_EQ(figures["discarded_share"], 0.45);
  EXPECT_EQ(figures["total_ratio"], 1.0);
  EXPECT_EQ(both.rows()[0]["name"], "stale");
  EXPECT_DOUBLE_EQ(both.rows()[0]["share_of_difference"], 0.4 / 0.75);
  EXPECT_EQ(both.rows({.by_loss = true})[0]["name"], "gone");
  EXPECT_EQ(both.rows({.search = "same"}).size(), 1U);

  const Json counters = parsed(
      counter_listing(both.diff, both.diff.changes()[both.rows({.search = "grown"})[0]["id"]])
          .rows()
          .rows);
  EXPECT_EQ(counters[0]["base"], "5");
  EXPECT_TRUE(counters[1]["base"].is_null());
  EXPECT_EQ(counters[1]["new"], "0");
}

TEST(Diff, RecognisesRenamedFunctions) {
  const Compared both({{"/old/a/u.c;init", 1},
                       {"/old/b/u.c;init", 1},

                       {"_ZN1m1f17h0000000000000000E"},
                       {"_RNvCs1_1m1g"},
                       {"one.c;h"},
                       {"_Z1kv.__uniq.1"}},
                      {{"b/u.c;init", 1},
                       {"a/u.c;init", 1},

                       {"_ZN1m1f17h0123456789abcdefE"},
                       {"_RNvCs2_1m1g"},
                       {"two.c;h"},
                       {"_Z1kv.__uniq.2"}});
  EXPECT_EQ(
      both.statuses(),
      (Statuses{{"a/u.c;init", "path prefix /old/a/u.c;init"},
                {"b/u.c;init", "path prefix /old/b/u.c;init"},

                {"_ZN1m1f17h0123456789abcdefE", "Rust symbol hash _ZN1m1f17h0000000000000000E"},
                {"_RNvCs2_1m1g", "Rust symbol hash _RNvCs1_1m1g"},
                {"_Z1kv.__uniq.2", "suffix _Z1kv.__uniq.1"},
                {"one.c;h", "removed"},
                {"two.c;h", "added"}}));
  EXPECT_EQ(both.diff.overlap(), 0) << "a compiler finds none of them";
}

TEST(Diff, TakesBothSpellingsOfALocalFunctionForOne) {
  const Compared both({{"a/u.c:f", 1, {3}}, {"b/u.c:f", 1, {5}}},
                      {{"b/u.c;f", 1, {5}}, {"a/u.c;f", 1, {3}}});
  EXPECT_EQ(both.diff.overlap(), 1);
  for (const Json& row : both.rows()) EXPECT_EQ(row["status"], "same");
}

TEST(Diff, TakesAFunctionThatWasRenamedAndEditedForStale) {
  const Compared both({{"old/m.c;moved", 1}, {"lib/u.c:f", 1}, {"u.c:f", 2}},
                      {{"new/m.c;moved", 9}, {"u.c;f", 3}, {"lib/u.c;f", 4}});
  EXPECT_EQ(both.statuses(), (Statuses{{"new/m.c;moved", "path prefix old/m.c;moved"},
                                       {"lib/u.c;f", "separator lib/u.c:f"},
                                       {"u.c;f", "separator u.c:f"}}));
  EXPECT_EQ(parsed(diff_json(both.diff))["discarded_share"], 1.0);
}

TEST(Diff, AddsTheRecordsThatAFileHasTwice) {
  const Compared both({{"f", 1, {1, 2}}, {"f", 1, {10, 20}}, {"f", 2, {7}}},
                      {{"f", 2, {7}}, {"f", 1, {11, 22}}});
  EXPECT_EQ(both.statuses(), Statuses{});
  EXPECT_DOUBLE_EQ(both.diff.overlap(), 1);
}

TEST(Diff, HasTheScoreOfOverlapAndExplainsAllTheRest) {
  std::mt19937_64 random(5);
  const auto some_records = [&] {
    std::vector<Record> records{{"main"}};
    for (int i = 0; i < 30; ++i) {
      if (random() % 5 > 0)
        records.push_back(
            {"f" + std::to_string(i), 1 + random() % 9 / 8, {random() % 100, random() % 3}});
    }
    return records;
  };
  for (int round = 0; round < 50; ++round) {
    const Compared both(some_records(), some_records());
    EXPECT_NEAR(both.diff.overlap(),
                overlap_of(both.before, both.after, {}).program.overlapping.shares[0], 1e-12);
    double distance = 0;
    for (const Change& change : both.diff.changes()) distance += change.distance;
    EXPECT_NEAR(distance, 1 - both.diff.overlap(), 1e-12);
  }
}

TEST(Overlap, OfAProfileWithBothLayersAndItselfIsWhole) {
  const Profile both =
      examine_bytes(":csir\nf\n1\n1\n10\nf\n1152921504606846977\n1\n40\n").profile.value();
  for (const Layer layer : {Layer::Plain, Layer::ContextSensitive}) {
    const OverlapPart overlapping = overlap_of(both, both, {layer}).program.overlapping;
    EXPECT_EQ(overlapping.entries, 1U);
    EXPECT_EQ(overlapping.shares[0], 1);
  }
}

TEST(Gate, NamesEachThresholdThatIsMissed) {
  const Compared both({{"f", 1, {300, 300}}}, {{"f", 1, {75, 25}}});
  EXPECT_EQ(reasons_of(judge(both.diff, {75, 16.6})), Ids{});
  const Findings findings = judge(both.diff, {90, 50});
  expect_reason(findings, InstrReason::OverlapTooLow,
                "the overlap is 75.000%, below the minimum of 90%");
  expect_reason(
      findings, InstrReason::TotalTooLow,
      "the total count is 16.667% of the base's, below the minimum of 50%: 100 against 600");
  expect_reason(judge(both.diff, {.min_total = 16.667}), InstrReason::TotalTooLow,
                "the total count is 16.66666667% of the base's, below the minimum of 16.667%: 100 "
                "against 600");
}

TEST(Gate, PassesEqualProfilesAtAHundredPercent) {
  const std::vector<Record> records{{"f", 1, std::vector<uint64_t>(1000, 7)}};
  EXPECT_EQ(reasons_of(judge(Compared(records, records).diff, {100, 100})), Ids{});
}

TEST(Gate, FailsWithoutABaseAndWarnsOfTwoKinds) {
  const Compared idle({{"f", 1, {0}}}, {{"f"}});
  EXPECT_EQ(reasons_of(judge(idle.diff)), Ids{});
  expect_reason(judge(idle.diff, {.min_total = 1}), InstrReason::BaseWithoutCounts,
                "no threshold can be met: the base profile has no counts to compare with");
  expect_reason(judge(Diff(idle.after, profile_of({{"f"}}, 0), Layer::Plain)),
                InstrReason::KindsDiffer,
                "the counters of the two profiles mean different things: the base has IR "
                "instrumentation, and the new one front-end instrumentation");
}

TEST(Gate, LooksAtBothKindsOfRecords) {
  const Record plain{"f", 1, {10}};
  const Compared lost({plain, {"f", uint64_t{1} << kContextSensitiveHashBit, {10}}}, {plain});
  EXPECT_EQ(lost.diff.overlap(), 1);
  expect_reason(judge(lost.diff, {.min_overlap = 99}), InstrReason::OverlapTooLow,
                "the overlap of the context-sensitive records is 0.000%, below the minimum of 99%");
  EXPECT_EQ(reasons_of(judge(lost.diff, {.min_total = 99})), Ids{"total-too-low"});
  EXPECT_EQ(reasons_of(judge(Diff(lost.after, lost.before, Layer::Plain), {99, 99})), Ids{});
}

}  // namespace
}  // namespace proflens::testing
