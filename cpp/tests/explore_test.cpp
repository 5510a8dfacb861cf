#include "instr/report/explore.hpp"

#include "base/names/scope.hpp"
#include "instr/explore/function_table.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/json.hpp"
#include "tests/support/samples.hpp"

namespace proflens::testing {
namespace {

using Parts = std::vector<std::string>;

Profile profile_of(std::vector<Record> records, uint64_t kind = flags::kIr) {
  return *examine_bytes(build(IndexedProfile{.flags = kind, .records = std::move(records)}))
              .profile;
}

Json rows_of(const auto& listing) { return parsed(listing.rows().rows); }

TEST(Scope, FollowsEachLanguage) {
  const std::pair<const char*, Parts> cases[] = {
      {"main", {}},
      {"_ZN2ns5Shape4areaEv", {"ns", "Shape"}},
      {"_ZNSt6vectorIiSaIiEE9push_backERKi", {"std", "vector"}},
      {"_ZN2ns3maxIiEET_S1_S1_", {"ns"}},
      {"_ZN2nslsERNS_3OutEi", {"ns"}},
      {"_ZN2ns1AltERKS0_", {"ns", "A"}},
      {"src/a.cc;_ZN12_GLOBAL__N_14stepEv", {"src", "a.cc"}},
      {"src/a.cc;_ZN2ns12_GLOBAL__N_14stepEv", {"ns"}},
      {"../lib\\util.c:helper", {"lib", "util.c"}},
      {"_ZN4core3fmt5write17h0123456789abcdefE", {"core", "fmt"}},
      {"_ZN60_$LT$alloc..string..String$u20$as$u20$core..fmt..Display$GT$3fmt17h0123456789abcdefE",
       {"alloc", "string", "String"}},
      {"_ZN42_$LT$$RF$T$u20$as$u20$core..fmt..Debug$GT$3fmt17h0123456789abcdefE",
       {"core", "fmt", "Debug"}},
      {"_RNvNtCs1234_7mycrate4util5parse", {"mycrate", "util"}},
      {"$s4main3fooyyF", {"main"}},
      {"a.m:-[View(Drawing) draw:]", {"View"}},
      {"$s", {}},
      {"<", {}},
      {"$s99x", {"x"}}};
  for (const auto& [name, parts] : cases) EXPECT_EQ(scope_of(name).parts, parts) << name;
}

TEST(Groups, SumTheirFunctionsAndJoinLoneScopes) {
  const Profile profile = profile_of({{"_ZN1a1b1c1fEv", 1, {60}},
                                      {"_ZN1a1b1c1gEv", 1, {0}},
                                      {"_ZN1x1fEv", 1, {10, 20}},
                                      {"main", 1, {10}}});
  Explorer explorer(profile);
  const Json rows = rows_of(group_listing(explorer, Layer::Plain, kRootGroup));
  ASSERT_EQ(rows.size(), 3U);
  EXPECT_EQ(rows[0]["label"], "a::b::c");
  EXPECT_EQ(rows[0]["share"], 0.6);
  EXPECT_EQ(rows[0]["never_run_share"], 0.5);
  EXPECT_EQ(rows[1]["total"], "30");
  EXPECT_EQ(rows[2]["functions"], 1);
}

TEST(Treemap, FoldsALongTailThatCanBeOpenedUntilAllIsSeen) {
  std::vector<Record> records{{"idle", 1, {0}}};
  for (uint64_t i = 1; i <= 300; ++i) records.push_back({"f" + std::to_string(i), 1, {i}});
  const Profile profile = profile_of(records);
  Explorer explorer(profile);
  uint64_t expected = 300;
  for (size_t skipped = 0; expected > 0;) {
    const Json tiles =
        parsed(treemap_json(explorer.groups(Layer::Plain), kRootGroup, skipped).tiles);
    ASSERT_LE(tiles.size(), 49U);
    for (const Json& tile : tiles) {
      if (tile["kind"] == "rest") {
        EXPECT_EQ(tile["total"], std::to_string(expected * (expected + 1) / 2));
        skipped = tile["skipped"];
      } else {
        ASSERT_EQ(tile["label"], "f" + std::to_string(expected--));
      }
    }
  }
}

TEST(WorkingSet, AndTheFiltersKeepTheLayersApart) {
  const uint64_t sensitive = uint64_t{1} << kContextSensitiveHashBit;
  const Profile profile = profile_of({{"hot", 1, {9000, 900}},
                                      {"warm", 1, {99}},
                                      {"cold", 1, {1}},
                                      {"idle", 1, {0}},
                                      {"inlined", sensitive, {5}}});
  Explorer explorer(profile);
  Json overview = parsed(overview_json(explorer, Layer::Plain));
  EXPECT_EQ(overview["hot_threshold"], "900");
  EXPECT_EQ(overview["cold_threshold"], "99");
  EXPECT_EQ(overview["never_run_share"], 0.25);
  std::map<double, uint64_t> counters;
  for (const Json& point : overview["working_set"]) counters[point["share"]] = point["counters"];
  EXPECT_EQ((std::vector{counters[0.5], counters[0.9], counters[0.99], counters[0.999]}),
            (std::vector<uint64_t>{1, 1, 2, 3}));
  EXPECT_EQ(parsed(overview_json(explorer, Layer::ContextSensitive))["hot_threshold"], "5");

  FunctionTable table(explorer);
  const auto names = [&](FunctionFilter filter) {
    std::set<std::string_view> found;
    for (const uint32_t index : table.select({.filter = filter}))
      found.insert(profile.name_of(profile.functions[index]));
    return Ids(found.begin(), found.end());
  };
  EXPECT_EQ(names(FunctionFilter::Hot), (Ids{"hot", "inlined"}));
  EXPECT_EQ(names(FunctionFilter::NeverRun), Ids{"idle"});
  EXPECT_EQ(names(FunctionFilter::ContextSensitive), Ids{"inlined"});
}

TEST(Search, FindsAPartAtAnyPlaceOfALongName) {
  const std::string name = "abcdefghijklmnopqrstuvwxyz0123456789_ABCxyz_the_end";
  const Profile profile = profile_of({{name}, {"other"}});
  Explorer explorer(profile);
  FunctionTable table(explorer);
  for (size_t at = 0; at + 4 <= name.size(); ++at) {
    for (const size_t length : {4, 17, 40}) {
      EXPECT_EQ(table.select({name.substr(at, length)}).size(), 1U) << at << " " << length;
      EXPECT_EQ(table.select({name.substr(at, length).insert(2, "?")}).size(), 0U);
    }
  }
}

TEST(Tables, NeedOnlyNamesAndWeights) {
  const Parts names{"_ZN1a1gEv", "main", "_ZN1a1fEv"};
  const NameOfRow name_of = [&](uint32_t row) -> std::string_view { return names[row]; };
  NamedRows rows(names.size(), name_of);
  RowNumbers found = rows.by_name(false);
  rows.keep_matches("A::", found);
  EXPECT_EQ(found, (RowNumbers{2, 0}));
  const GroupTree tree(names.size(), name_of,
                       [](uint32_t row) { return FunctionWeight{row + 1, false}; });
  const json::Tile first = treemap_json(tree, kRootGroup, 0).tiles.at(0);
  EXPECT_EQ(first.total.value, 4U);
  EXPECT_EQ(first.tiles->at(0).label, "a::f()");
}

TEST(Values, AreRankedBySiteAndByTarget) {
  const uint64_t a = name_ref_of("a");
  const uint64_t b = name_ref_of("b");
  const Profile profile =
      profile_of({{.name = "a", .calls = {{{a, 1}, {b, 3}}, {}}, .sizes = {{{16, 9}, {1, 2}}}},
                  {.name = "b", .calls = {{{a, 10}}}, .sizes = {{{16, 1}}}}});
  Explorer explorer(profile);
  const Json sites = rows_of(site_listing(explorer, Layer::Plain, IndirectCall));
  ASSERT_EQ(sites.size(), 2U);
  EXPECT_EQ(sites[0]["function"], "b");
  EXPECT_EQ(sites[1]["dominant"], "b");
  EXPECT_EQ(sites[1]["dominant_share"], 0.75);
  const Json targets = rows_of(value_listing(explorer, Layer::Plain, IndirectCall));
  EXPECT_EQ(targets[0]["count"], "11");
  EXPECT_EQ(targets[0]["sites"], 2);
  const Json sizes = rows_of(value_listing(explorer, Layer::Plain, MemorySize));
  EXPECT_EQ(sizes[0]["count"], "2") << "by size";
  EXPECT_EQ(sizes[1]["count"], "10");
}

TEST(Csv, KeepsFormulasAsText) {
  const Parts names{"=cmd|' /C calc'!A0", "+[A b]", "-[A b]", "@f", " \t=1", "a,\"b\"\nc"};
  const Listing<Cells> listing{
      {{"name", "Name"}, {"n", "N"}, {"none", "None"}}, names.size(), [&](size_t i) {
        return Cells{{{"name", names[i]}, {"n", Count{UINT64_MAX}}}};
      }};
  std::string expected = "\"Name\",\"N\",\"None\"\n";
  for (size_t i = 0; i < 5; ++i) expected += "\"'" + names[i] + "\",18446744073709551615,\n";
  EXPECT_EQ(collect([&](Sink& out) { write_csv(listing, out); }),
            expected + "\"a,\"\"b\"\"\nc\",18446744073709551615,\n");
}

TEST(Labels, CallCounterZeroTheEntryOnlyIfItIs) {
  const auto label = [](uint64_t kind) {
    return function_listing(profile_of({{"f"}}, kind), {}).columns[6].label;
  };
  EXPECT_EQ(label(flags::kIr), "Counter 0");
  EXPECT_EQ(label(flags::kIr | flags::kEntryFirst), "Entry count");
  EXPECT_EQ(label(0), "Entry count");
}

TEST(NeverRun, ListsEachFunctionOnceAndNoneThatRanInAnotherRecord) {
  const auto run = [](uint64_t count) {
    return build(RawProfile{.flags = flags::kIr,
                            .records = {{"inline", 1, {count}}, {"idle", 1, {0}}}})
        .bytes;
  };
  const Profile profile = *examine_bytes(run(0) + run(5)).profile;
  Explorer explorer(profile);
  FunctionTable table(explorer);
  EXPECT_TRUE(
      std::ranges::equal(table.select({.filter = FunctionFilter::NeverRun}), std::array{1U}));
  const Json overview = parsed(overview_json(explorer, Layer::Plain));
  EXPECT_EQ(overview["never_run"], 1);
  EXPECT_EQ(overview["never_run_label"], "Never run, or inlined");
  EXPECT_EQ(explorer.groups(Layer::Plain)[kRootGroup].never_run, 1U);
}

}  // namespace
}  // namespace proflens::testing
