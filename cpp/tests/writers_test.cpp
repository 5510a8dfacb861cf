#include <gtest/gtest.h>

#include <algorithm>

#include "base/bytes/md5.hpp"
#include "tests/support/merging.hpp"
#include "tests/support/samples.hpp"

namespace proflens::testing {
namespace {

/// Counts of 90, 9, 1 and 0.
Summary summary_of_hundred() {
  Summary summary{2, 4, 9, 90, 90, 100};
  for (const uint32_t cutoff :
       {10'000, 100'000, 200'000, 300'000, 400'000, 500'000, 600'000, 700'000, 800'000, 900'000}) {
    summary.cutoffs.push_back({cutoff, 90, 1});
  }
  for (const uint32_t cutoff : {950'000, 990'000, 999'000, 999'900, 999'990, 999'999}) {
    summary.cutoffs.push_back({cutoff, 9, 2});
  }
  return summary;
}

TEST(IndexedWriter, GivesTheBytesOfTheTestBuilderInEveryVersion) {
  for (uint32_t version = 4; version <= 14; ++version) {
    IndexedProfile profile = full_indexed_profile(version);
    profile.flags &= ~flags::kMemProf;
    profile.records[0].counters = {9, 90, 0};
    profile.records[1].counters = {1};
    profile.records[1].uniform_counters = {};
    profile.vtable_names = {};
    profile.binary_ids = {"a short id", "the longer id of two"};
    profile.summary = summary_of_hundred();
    // Two names share one bucket, and the table's one resize has put them in this order.
    std::ranges::sort(profile.records, std::greater(),
                      [](const Record& record) { return name_ref_of(record.name) % 64; });
    const std::string expected = build(profile).bytes;

    std::ranges::reverse(profile.records);
    std::ranges::reverse(profile.binary_ids);
    profile.summary = {};
    profile.buckets = 8;
    EXPECT_EQ(run_merge({build(profile)}).bytes, expected) << version;
  }
}

TEST(IndexedWriter, SummarisesContextSensitiveRecordsApartAndPseudoCountsNowhere) {
  const File file = indexed_file({{.name = "f", .counters = {2, 5}},
                                  {.name = "f", .hash = uint64_t{1} << 60, .counters = {30}},
                                  {.name = "hot", .counters = {kPseudoHot, 0}}},
                                 flags::kIr | flags::kContextSensitive);
  const std::vector<Summary> summaries = run_merge({file}).profile().stored_summaries;
  ASSERT_EQ(summaries.size(), 2U);
  EXPECT_EQ(std::tuple(summaries[0].functions, summaries[0].counters, summaries[0].total_count),
            std::tuple(1U, 2U, 7U));
  EXPECT_EQ(std::tuple(summaries[1].functions, summaries[1].counters, summaries[1].total_count),
            std::tuple(1U, 1U, 30U));
}

/// Looks a name up through the table, as a compiler does. The reader only walks the items.
std::optional<uint64_t> hash_found_for(const std::string& file, const std::string& name) {
  const auto word = [&](uint64_t at) { return load<uint64_t>(as_bytes(file).subspan(at).data()); };
  const uint64_t table = word(32);
  uint64_t at = word(table + 16 + 8 * (name_ref_of(name) % word(table)));
  if (at == 0) return std::nullopt;
  uint64_t items = word(at) & 0xffff;
  for (at += 2; items > 0; --items, at += 24 + word(at + 8) + word(at + 16)) {
    if (word(at) == name_ref_of(name) && file.substr(at + 24, word(at + 8)) == name) {
      return word(at + 24 + name.size());
    }
  }
  return std::nullopt;
}

TEST(IndexedWriter, PutsEachNameWhereALookUpFindsIt) {
  const std::pair<uint64_t, uint64_t> table_sizes[] = {{1, 1},   {2, 1},    {3, 8},
                                                       {47, 64}, {48, 128}, {20'000, 32'768}};
  for (const auto [names, buckets] : table_sizes) {
    std::string text = ":ir\n";
    for (uint64_t i = 0; i < names; ++i) {
      text += "f" + std::to_string(i) + "\n" + std::to_string(i) + "\n1\n1\n";
    }
    const std::string file = run_merge({text}).bytes;
    const uint8_t* const table = as_bytes(file).data() + load<uint64_t>(as_bytes(file).data() + 32);
    EXPECT_EQ(load<uint64_t>(table), buckets);
    EXPECT_EQ(load<uint64_t>(table + 8), names);
    for (uint64_t i = 0; i < names; ++i)
      ASSERT_EQ(hash_found_for(file, "f" + std::to_string(i)), i);
    EXPECT_EQ(hash_found_for(file, "g"), std::nullopt);
  }
}

TEST(IndexedWriter, WritesVTableNamesSortedPlainAndOnlyOnRequest) {
  const auto with_tables = [](const char* first, const char* second) {
    return build(RawProfile{.flags = flags::kIr,
                            .records = {{.name = "f"}},
                            .vtables = {{first, 0x100, 8}, {second, 0x200, 8}},
                            .compress_names = true});
  };
  const Inputs inputs = {with_tables("tc", "ta"), with_tables("tb", "tc")};
  const MergeOutcome kept = run_merge(inputs, {.keep_vtable_symbols = true});
  EXPECT_TRUE(kept.bytes.contains(name_block({"ta", "tb", "tc"}, false)));
  EXPECT_EQ(kept.profile().vtable_names.size(), 3U);
  EXPECT_EQ(run_merge(inputs).profile().vtable_names.size(), 0U);
}

TEST(TextWriter, LabelsEveryLine) {
  EXPECT_EQ(run_merge({full_text_profile()}, {.text = true, .keep_vtable_symbols = true}).bytes,
            R"(# IR level Instrumentation Flag
:ir
:temporal_prof_traces
# Num Temporal Profile Traces:
1
# Temporal Profile Trace Stream Size:
9
# Weight:
3
secret_callee,

secret_callee
# Func Hash:
1
# Num Counters:
2
# Counter Values:
5
0
# Num Value Kinds:
1
# ValueKind = IPVK_MemOPSize:
1
# NumValueSites:
1
1
8:3

secret_caller
# Func Hash:
2
# Num Counters:
1
# Counter Values:
7
# Num Bitmap Bytes:
$3
# Bitmap Byte Values:
0x1
0x2
0xff

# Num Value Kinds:
2
# ValueKind = IPVK_IndirectCallTarget:
0
# NumValueSites:
2
2
secret_callee:5
** External Symbol **:2
0
# ValueKind = IPVK_VTableTarget:
2
# NumValueSites:
1
1
secret_vtable:4

)");
}

TEST(TextWriter, SortsByTheBytesOfTheNameAndThenByHash) {
  const std::string shared(40, 'x');
  const File run = raw_file({{.name = "\xc3\xa4"},
                             {.name = shared + "b", .hash = UINT64_MAX},
                             {.name = shared + "b", .hash = 2},
                             {.name = shared + "a"},
                             {.name = shared},
                             {.name = "Z"}});
  EXPECT_EQ(content_of(examine_bytes(run_merge({run}, {.text = true}).bytes)),
            "Z 0x1 [1]\n" + shared + " 0x1 [1]\n" + shared + "a 0x1 [1]\n" + shared +
                "b 0x2 [1]\n" + shared + "b 0xffffffffffffffff [1]\n\xc3\xa4 0x1 [1]\n");
}

TEST(TextWriter, HasALineForEachFlagThatTheFormatKnows) {
  using namespace flags;
  for (const uint64_t set : {uint64_t{0}, kIr, kIr | kContextSensitive, kIr | kEntryFirst,
                             kIr | kLoopEntries, kByteCoverage, kIr | kTemporal}) {
    EXPECT_EQ(run_merge({raw_file({{.name = "f"}}, set)}, {.text = true}).profile().flags, set);
  }
}

}  // namespace
}  // namespace proflens::testing
