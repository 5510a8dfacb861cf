#include <fmt/format.h>

#include "tests/support/expect.hpp"
#include "tests/support/raw_builder.hpp"

namespace proflens::testing {
namespace {

const std::vector<Record> kTwoFunctions = {{"main", 0xa, {1, 2, 3}}, {"f", 0xb, {40, 0}}};
constexpr std::string_view kTwoDumped = "main 0xa [1 2 3]\nf 0xb [40 0]\n";

/// A version, a pointer size, a byte order, and whether names are compressed.
class EveryLayout : public ::testing::TestWithParam<std::tuple<int, int, ByteOrder, bool>> {
 protected:
  static RawProfile with(std::vector<Record> records, uint64_t flags = 0) {
    const auto [version, pointer_size, order, compress] = GetParam();
    return {.version = static_cast<uint32_t>(version),
            .pointer_size = static_cast<uint64_t>(pointer_size),
            .order = order,
            .flags = flags,
            .records = std::move(records),
            .compress_names = compress};
  }
};

INSTANTIATE_TEST_SUITE_P(Raw, EveryLayout,
                         ::testing::Combine(::testing::Values(4, 5, 7, 8, 9, 10, 11),
                                            ::testing::Values(4, 8),
                                            ::testing::Values(ByteOrder::Little, ByteOrder::Big),
                                            ::testing::Bool()));

TEST_P(EveryLayout, ReadsNamesHashesAndCounters) {
  const RawProfile profile =
      with({{"main", 0xfedcba9876543210, {1, 0x01020304050607}}, {"a.c;f", 0, {0}}});
  const Examination file = examine_bytes(build(profile));
  EXPECT_EQ(content_of(file), "main 0xfedcba9876543210 [1 283686952306183]\na.c;f 0x0 [0]\n");
  EXPECT_EQ(file.info.format, Format::Raw);
  EXPECT_EQ(file.info.versions, std::vector{profile.version});
  EXPECT_EQ(file.info.signature->pointer_size(), profile.pointer_size);
  EXPECT_EQ(file.info.signature->order, profile.order);
}

TEST_P(EveryLayout, ReadsEverySectionThatTheVersionHas) {
  RawProfile profile = with({{.name = "callee", .bitmap = {0x0a}, .address = 0x4100},
                             {.name = "caller",
                              .counters = {7, 8},
                              .bitmap = {1, 2, 0xff},
                              .calls = {{{0x4100, 5}, {0x9999, 2}}, {}},
                              .sizes = {{{8, 3}, {513, 1}}},
                              .vtables = {{{0x7010, 4}}},
                              .uniform_counters = {7, 0}}},
                            flags::kIr);
  profile.binary_ids = {"twenty bytes long id", "8 bytes!"};
  profile.vtables = {{"_ZTV6Square", 0x7000, 40}};
  const Examination file = examine_bytes(build(profile));

  const bool bitmaps = profile.version >= 9;
  EXPECT_EQ(content_of(file), std::string("callee 0x1 [1]") + (bitmaps ? " bitmap 0a" : "") +
                                  "\ncaller 0x1 [7 8]" + (bitmaps ? " bitmap 0102ff" : "") +
                                  " calls (callee:5 ?:2)() sizes (8:3 513:1)" +
                                  (profile.version >= 10 ? " vtables (_ZTV6Square:4)\n" : "\n"));
  EXPECT_EQ(file.profile->flags, flags::kIr);
  EXPECT_EQ(file.profile->binary_ids,
            profile.version >= 7 ? profile.binary_ids : std::vector<std::string>());
  EXPECT_EQ(file.profile->has_uniformity(), profile.version >= 11);
}

TEST_P(EveryLayout, ReadsProfilesThatFollowEachOther) {
  const std::string both = build(with({{"main"}})).bytes + build(with({{"library"}})).bytes;
  EXPECT_EQ(content_of(examine_bytes(both), {"appended-profiles"}),
            "main 0x1 [1]\nlibrary 0x1 [1]\n");
}

TEST(RawBuilder, HasThePublishedSizes) {
  struct Sizes {
    uint32_t version;
    uint64_t header, record64, record32;
  };
  for (const Sizes sizes :
       {Sizes{4, 64, 48, 40}, Sizes{5, 80, 48, 40}, Sizes{7, 88, 48, 40}, Sizes{8, 88, 48, 40},
        Sizes{9, 112, 64, 48}, Sizes{10, 128, 64, 48}, Sizes{11, 152, 72, 56}}) {
    const File wide = build(RawProfile{.version = sizes.version, .records = {{"f"}}});
    const File narrow = build(RawProfile{sizes.version, 4, ByteOrder::Little, 0, {{"f"}}});
    EXPECT_EQ(wide.at("header").length, sizes.header);
    EXPECT_EQ(wide.at("data").length, sizes.record64);
    EXPECT_EQ(narrow.at("data").length, sizes.record32);
  }
}

TEST(RawReader, ReadsVersion4WithOneValueKind) {
  const File file =
      build(RawProfile{.version = 4,
                       .records = {{.name = "f", .calls = {{{16, 2}}}, .address = 16}},
                       .one_value_kind = true});
  EXPECT_EQ(content_of(examine_bytes(file)), "f 0x1 [1] calls (f:2)\n");
}

TEST(RawReader, JoinsRecordsToNamesInAnyOrderAndBlock) {
  const std::string names =
      name_block({"unused", "f"}, true) + std::string(5, '\0') + name_block({"f", "main"}, false);
  const File file = build(RawProfile{.records = kTwoFunctions, .names_section = names});
  EXPECT_EQ(content_of(examine_bytes(file)), kTwoDumped);
}

TEST(RawReader, ReadsMoreNamesThanOneBatch) {
  RawProfile profile{.compress_names = true};
  std::string expected;
  for (size_t i = 0; i < 700; ++i) {
    profile.records.push_back({std::string(i % 150, 'n') + std::to_string(i), 1, {i}});
    expected += profile.records.back().name + " 0x1 [" + std::to_string(i) + "]\n";
  }
  EXPECT_EQ(content_of(examine_bytes(build(profile))), expected);
}

TEST(RawReader, KeepsEachHashOfOneName) {
  const File file = build(RawProfile{.records = {{"f", 1, {5}}, {"f", 2, {6, 7}}}});
  EXPECT_EQ(content_of(examine_bytes(file)), "f 0x1 [5]\nf 0x2 [6 7]\n");
}

TEST(RawReader, ReadsAnyNumberOfFullSitesWhateverTheirPaddingHolds) {
  for (uint64_t sites = 1; sites <= 17; ++sites) {
    std::vector<ValueCount> full;
    full.reserve(255);
    for (uint64_t size = 0; size < 255; ++size) full.push_back({size, sites});
    const File clean = build(RawProfile{.records = {{.name = "f", .sizes = Sites(sites, full)}}});
    File noisy = clean;
    const uint64_t padding = (8 - sites % 8) % 8;
    noisy.bytes.replace(clean.at("f.sizes.SiteCounts").offset + sites, padding, padding, '\xff');

    std::string site = "(";
    for (const auto [size, count] : full) site += fmt::format("{}:{} ", size, count);
    site.back() = ')';
    std::string expected = "f 0x1 [1] sizes ";
    for (uint64_t index = 0; index < sites; ++index) expected += site;
    EXPECT_EQ(content_of(examine_bytes(clean)), expected + "\n") << sites;
    EXPECT_EQ(content_of(examine_bytes(noisy)), expected + "\n") << sites;
  }
}

TEST(RawReader, ResolvesAnAddressAnywhereInAVTable) {
  const File file = build(RawProfile{
      .records = {{.name = "f",
                   .vtables = {{{0x0fff, 1}, {0x1000, 2}, {0x1017, 3}, {0x1018, 4}, {0x2008, 5}}}}},
      .vtables = {{"second", 0x2000, 16}, {"first", 0x1000, 24}}});
  EXPECT_EQ(content_of(examine_bytes(file)),
            "f 0x1 [1] vtables (?:1 first:2 first:3 ?:4 second:5)\n");
}

TEST(RawReader, ResolvesCallTargetsOnlyInTheirOwnProfile) {
  const File program = build(
      RawProfile{.records = {{.name = "main", .calls = {{{16, 1}, {32, 2}}}, .address = 16}}});
  const File library =
      build(RawProfile{.records = {{.name = "lib", .calls = {{{16, 3}, {32, 4}}}, .address = 32}}});
  EXPECT_EQ(content_of(examine_bytes(program.bytes + library.bytes), {"appended-profiles"}),
            "main 0x1 [1] calls (main:1 ?:2)\nlib 0x1 [1] calls (?:3 lib:4)\n");
}

TEST(RawReader, ReadsCoverageBytes) {
  const File file = build(RawProfile{.flags = flags::kByteCoverage, .records = kTwoFunctions});
  EXPECT_EQ(content_of(examine_bytes(file)), "main 0xa [1 1 1]\nf 0xb [1 0]\n");
  // Only a zero means that the block ran.
  EXPECT_EQ(content_of(examine_bytes(file.patched({file.at("counters").offset, 1}, 1))),
            "main 0xa [0 1 1]\nf 0xb [1 0]\n");
}

TEST(RawReader, ReadsEntryOnlyCoverage) {
  const Examination file =
      examine_bytes(build(RawProfile{.flags = flags::kIr | flags::kByteCoverage | flags::kEntryOnly,
                                     .records = {{"ran", 1, {1}}, {"idle", 1, {0}}}}));
  EXPECT_EQ(content_of(file), "ran 0x1 [1]\nidle 0x1 [0]\n");
  EXPECT_TRUE(file.profile->counter_zero_is_entry());
}

TEST(RawReader, OrdersATraceByTimestampAndKeepsThoseOutOfTheCounts) {
  for (const uint64_t coverage : {uint64_t{0}, flags::kByteCoverage}) {
    const Examination file =
        examine_bytes(build(RawProfile{.order = ByteOrder::Big,
                                       .flags = flags::kIr | flags::kTemporal | coverage,
                                       .records = {{.name = "late", .timestamp = 0x100},
                                                   {.name = "never", .timestamp = 0},
                                                   {.name = "untouched", .timestamp = UINT64_MAX},
                                                   {.name = "early", .timestamp = 2}}}));
    EXPECT_EQ(content_of(file), "late 0x1 [1]\nnever 0x1 [1]\nuntouched 0x1 [1]\nearly 0x1 [1]\n");
    const TemporalTrace trace{1, {name_ref_of("early"), name_ref_of("late")}};
    EXPECT_EQ(file.profile->traces, std::vector{trace});
    EXPECT_EQ(file.profile->trace_stream_size, 1U);
  }
}

TEST(RawReader, TakesBit60ForContextSensitiveOnlyInIrProfiles) {
  RawProfile profile{.records = {{"f", uint64_t{1} << 60}, {"f", 1}}};
  const Profile front_end = *examine_bytes(build(profile)).profile;
  EXPECT_FALSE(front_end.is_context_sensitive(front_end.functions[0]));
  profile.flags = flags::kIr | flags::kContextSensitive;
  const Profile ir = *examine_bytes(build(profile)).profile;
  EXPECT_TRUE(ir.is_context_sensitive(ir.functions[0]));
  EXPECT_FALSE(ir.is_context_sensitive(ir.functions[1]));
}

TEST(RawReader, ReadsWindowsPointersAndPadding) {
  for (const uint32_t version : {8, 9, 10, 11}) {
    RawProfile profile{.version = version, .records = kTwoFunctions, .windows = true};
    profile.records[1].bitmap = {5};
    const File file = build(profile);
    const Examination read = examine_bytes(file);
    EXPECT_EQ(
        content_of(read, {"zeros-before-names"}),
        std::string("main 0xa [1 2 3]\nf 0xb [40 0]") + (version > 8 ? " bitmap 05\n" : "\n"));
    expect_reason(read, InstrReason::ZerosBeforeNames,
                  "the names section begins with 3 zero bytes, as linkers for Windows leave it")
        .at(Section::Names, {file.at("names").offset, 3})
        .with_severity(Severity::Note);
  }
}

TEST(RawReader, ReadsApplePagePadding) {
  RawProfile profile{.records = kTwoFunctions, .page_size = 16384, .value_data = false};
  profile.records[1].bitmap = {5};
  const File file = build(profile);
  ASSERT_EQ(file.at("counters").offset, 16384U);
  const std::string dumped = "main 0xa [1 2 3]\nf 0xb [40 0] bitmap 05\n";
  EXPECT_EQ(content_of(examine_bytes(file)), dumped);
  EXPECT_EQ(content_of(examine_bytes(file.bytes + file.bytes), {"repeated-runs"}), dumped + dumped);
}

TEST(RawReader, KeepsTheCountersOfContinuousMode) {
  for (const uint64_t page_size : {0, 4096}) {
    const File file = build(RawProfile{.records = {{.name = "f", .counters = {9}, .sizes = {{}}}},
                                       .page_size = page_size,
                                       .value_data = false});
    const Examination read = examine_bytes(file);
    EXPECT_EQ(content_of(read, {"value-data-missing"}), "f 0x1 [9] sizes ()\n");
    const uint64_t end = file.at("value-data").offset;
    expect_reason(read, InstrReason::ValueDataMissing,
                  "the value data is missing: the profile ends at offset " + std::to_string(end) +
                      ", where the data of 1 function should start; the counters are whole")
        .at(Section::ValueData, {end, 0})
        .with_severity(Severity::Warning);
    EXPECT_EQ(content_of(examine_bytes(file.bytes + file.bytes),
                         {"value-data-missing", "value-data-missing", "repeated-runs"}),
              "f 0x1 [9] sizes ()\nf 0x1 [9] sizes ()\n");
  }
}

TEST(RawReader, ReadsVersion7WithRelativePointers) {
  for (const uint64_t pointer_size : {4, 8}) {
    const File file = build(RawProfile{.version = 7,
                                       .pointer_size = pointer_size,
                                       .records = kTwoFunctions,
                                       .early_relative_pointers = true});
    const Examination read = examine_bytes(file);
    EXPECT_EQ(content_of(read, {"early-relative-pointers"}), kTwoDumped);
    expect_reason(read, InstrReason::EarlyRelativePointers,
                  "the file says raw version 7 but has the relative counter pointers of version 8, "
                  "as development builds of LLVM 14 wrote it")
        .at(Section::Header, file.at("CountersDelta"));
  }
}

TEST(RawReader, TellsRelativePointersEvenWhereAbsoluteOnesWouldFit) {
  const File file = build(RawProfile{.version = 7,
                                     .records = {{"a", 1, {1, 2, 3, 4, 5, 6, 7}}, {"b", 1, {8}}},
                                     .early_relative_pointers = true});
  EXPECT_EQ(content_of(examine_bytes(file), {"early-relative-pointers"}),
            "a 0x1 [1 2 3 4 5 6 7]\nb 0x1 [8]\n");
}

TEST(RawReader, ReadsTheUnpaddedBinaryIdsOfLlvm13) {
  const File file = build(RawProfile{
      .version = 7, .records = {{"f"}}, .binary_ids = {"twenty bytes long id"}, .unpadded = true});
  const Examination read = examine_bytes(file.bytes + file.bytes);
  EXPECT_EQ(content_of(read, {"unpadded-section", "next-header-unaligned", "unpadded-section",
                              "repeated-runs"}),
            "f 0x1 [1]\nf 0x1 [1]\n");
  EXPECT_EQ(read.profile->binary_ids, std::vector<std::string>(2, "twenty bytes long id"));
  expect_reason(read, InstrReason::UnpaddedSection,
                "the binary-ids section is not padded to a multiple of 8 bytes, as LLVM 13 wrote "
                "it: it has 28 bytes")
      .at(Section::BinaryIds, file.at("binary-ids"));
  expect_reason(read, InstrReason::NextHeaderUnaligned,
                "the next header is not aligned: profile 2 starts at offset 180, which is not a "
                "multiple of 8")
      .at(Section::Header, {180, 88})
      .with_severity(Severity::Note)
      .with_facts({{"profile", "2"}});
}

TEST(RawReader, ReadsTheUnpaddedCoverageBytesOfLlvm14To16) {
  const Examination read = examine_bytes(build(RawProfile{
      .version = 8, .flags = flags::kByteCoverage, .records = kTwoFunctions, .unpadded = true}));
  EXPECT_EQ(content_of(read, {"unpadded-section"}), "main 0xa [1 1 1]\nf 0xb [1 0]\n");
  expect_reason(read, InstrReason::UnpaddedSection,
                "the counters section is not padded to a multiple of 8 bytes, as LLVM 14 to 16 "
                "wrote it: it has 5 bytes");
}

TEST(RawReader, ReadsProfilesOfDifferentVersionsInOneFile) {
  const File first = build(RawProfile{.version = 10, .records = {{"new"}}});
  const Examination read =
      examine_bytes(first.bytes + std::string(24, '\0') +
                    build(RawProfile{.version = 5, .records = {{"old"}}}).bytes +
                    build(RawProfile{.version = 8, .records = {{"middle"}}}).bytes);
  EXPECT_EQ(content_of(read, {"appended-profiles", "foreign-part", "foreign-part"}),
            "new 0x1 [1]\nold 0x1 [1]\nmiddle 0x1 [1]\n");
  expect_reason(read, InstrReason::AppendedProfiles,
                "the file holds 3 profiles, one after another: they have raw versions 10, 5 and 8")
      .at(Section::Header, {first.size() + 24, 16})
      .advising("no single llvm-profdata reads versions 10, 5 and 8");
}

TEST(RawReader, GivesAProfileWithoutFunctionsNoSayInTheFlags) {
  const Examination read = examine_bytes(build(RawProfile{.flags = flags::kIr}).bytes +
                                         build(RawProfile{.records = {{"f"}}}).bytes);
  EXPECT_EQ(content_of(read, {"appended-profiles"}), "f 0x1 [1]\n");
  EXPECT_EQ(read.profile->flags, 0U);
}

}  // namespace
}  // namespace proflens::testing
