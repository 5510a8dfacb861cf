#include "base/diagnostics/wording.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/samples.hpp"

namespace proflens::testing {
namespace {

class EveryVersion : public ::testing::TestWithParam<uint32_t> {};

INSTANTIATE_TEST_SUITE_P(Indexed, EveryVersion, ::testing::Range(1U, 15U));

TEST_P(EveryVersion, ReadsEverySectionThatTheVersionHas) {
  const uint32_t version = GetParam();
  const IndexedProfile built = full_indexed_profile(version);
  const Examination file = examine_bytes(build(built));
  const auto since = [&](uint32_t first, const char* text) {
    return std::string(version >= first ? text : "");
  };
  ASSERT_EQ(content_of(file), "secret_callee 0x1 [5 0]" + since(3, " sizes (8:3)") +
                                  "\nsecret_caller 0x2 [7]" + since(11, " bitmap 0102ff") +
                                  since(3, " calls (secret_callee:5 ?:2)()") +
                                  since(12, " vtables (secret_vtable:4)") + "\n");
  const Profile& profile = *file.profile;
  EXPECT_EQ(file.info.format, Format::Indexed);
  EXPECT_EQ(file.info.versions, std::vector{version});
  EXPECT_EQ(profile.flags, built.flags);
  EXPECT_EQ(profile.stored_summaries, std::vector(version >= 4 ? 1 : 0, built.summary));
  EXPECT_EQ(profile.memprof.has_value(), version >= 8);
  EXPECT_EQ(profile.binary_ids, std::vector(version >= 9 ? 1 : 0, built.binary_ids[0]));
  EXPECT_EQ(profile.traces, std::vector(version >= 10 ? 1 : 0, built.traces[0]));
  EXPECT_EQ(profile.trace_stream_size, version >= 10 ? 9U : 0U);
  EXPECT_EQ(profile.vtable_names.size(), version >= 12 ? 1U : 0U);
  EXPECT_FALSE(profile.functions[0].has_uniformity);
  EXPECT_EQ(profile.functions[1].has_uniformity, version >= 14);
}

TEST_P(EveryVersion, WarnsOfAProfileWithoutFunctions) {
  expect_reason(examine_bytes(build(IndexedProfile{.version = GetParam()})),
                FileReason::NoFunctions, "the profile is well formed but holds no functions")
      .with_severity(Severity::Warning);
}

TEST(IndexedReader, ReadsEveryRecordOfAName) {
  const File file = build(IndexedProfile{.records = {{"f", 1, {5}}, {"g"}, {"f", 2, {6, 7}}}});
  EXPECT_EQ(content_of(examine_bytes(file)), "f 0x1 [5]\nf 0x2 [6 7]\ng 0x1 [1]\n");
}

TEST(IndexedReader, ReadsEveryBucket) {
  IndexedProfile built{.buckets = 512};
  std::vector<std::string> expected;
  for (uint64_t i = 0; i < 600; ++i) {
    built.records.push_back({"f" + std::to_string(i), 1, {i}});
    expected.push_back(built.records.back().name + " 0x1 [" + std::to_string(i) + "]");
  }
  const std::string content = content_of(examine_bytes(build(built)));
  const auto lines = split_lines(content);
  EXPECT_EQ(std::multiset<std::string>(lines.begin(), lines.end()),
            std::multiset(expected.begin(), expected.end()));
}

TEST(IndexedReader, ReadsTheContextSensitiveSummary) {
  const IndexedProfile built{.flags = flags::kIr | flags::kContextSensitive,
                             .records = {{"f", 1, {3, 4}}, {"g", uint64_t{1} << 60, {5}}},
                             .summary = {1, 2, 3, 4, 4, 7, {{7, 8, 9}}},
                             .context_sensitive_summary = {1, 1, 5, 5, 0, 5}};
  const Examination file = examine_bytes(build(built));
  ASSERT_EQ(content_of(file), "f 0x1 [3 4]\ng 0x1000000000000000 [5]\n");
  EXPECT_EQ(file.profile->stored_summaries,
            (std::vector{built.summary, built.context_sensitive_summary}));
}

TEST(IndexedReader, ReportsAMemProfSectionWhichIsContentEnough) {
  for (const auto [version, memprof] : {std::pair(8U, 0U), {10U, 0U}, {12U, 2U}, {14U, 4U}}) {
    const Examination file = examine_bytes(build(IndexedProfile{.version = version,
                                                                .flags = flags::kMemProf,
                                                                .memprof_version = memprof,
                                                                .memprof_size = 200}));
    ASSERT_EQ(content_of(file), "");
    ASSERT_TRUE(file.profile->memprof);
    EXPECT_EQ(file.profile->memprof->version, memprof);
    EXPECT_EQ(file.profile->memprof->range.length, 200U);
  }
}

File one_function() { return build(IndexedProfile{.records = {{"f", 1, {1, 2}}}}); }

TEST(IndexedFaults, AnUnknownHashType) {
  const File file = one_function();
  expect_fault(file.with("HashType", 1), InstrReason::UnknownHashType,
               "unknown hash type: the header says 1, and only 0 (MD5) exists")
      .at(Section::Header, file.at("HashType"))
      .known_to_llvm_as("unsupported_hash_type");
}

TEST(IndexedFaults, SectionsThatOverlap) {
  const File file = one_function();
  expect_fault(file.with("HashOffset", 8), InstrReason::SectionOffsetMisplaced,
               "a section overlaps the one before it: HashOffset is 8, and must be at least 72")
      .at(Section::Header, file.at("HashOffset"));
  expect_fault(file.with("BinaryIdOffset", 0), InstrReason::SectionOffsetMisplaced,
               "a section overlaps the one before it: BinaryIdOffset is 0, and must be at least " +
                   std::to_string(file.at("binary-ids").offset))
      .at(Section::Header, file.at("BinaryIdOffset"));
}

TEST(IndexedFaults, ABucketCountThatIsNoPowerOfTwo) {
  const File file = one_function();
  expect_fault(file.with("NumBuckets", 3), InstrReason::BucketCountInvalid,
               "the number of hash buckets is not a power of two: it is 3")
      .at(Section::HashTable, file.at("NumBuckets"));
}

TEST(IndexedFaults, AFunctionThatACompilerCouldNotFind) {
  const File file = one_function();
  expect_fault(file.with("bucket", 144), InstrReason::BucketMisplaced,
               "the hash table does not lead to a function, \"f\": bucket 0 points to offset 144, "
               "not 136")
      .at(Section::HashTable, file.at("bucket"));
}

TEST(IndexedFaults, AWrongNumberOfNames) {
  const File file = one_function();
  expect_fault(file.with("NumEntries", 2), InstrReason::EntryCountDiffers,
               "the number of names is wrong: the hash table declares 2, and the records hold 1")
      .at(Section::HashTable, file.at("NumEntries"));
}

TEST(IndexedFaults, EmptyProfileData) {
  const File file = one_function();
  expect_fault(file.with("f.DataLength", 0), InstrReason::EmptyProfileData,
               "the profile data is empty in function \"f\": the name has 0 bytes of records")
      .at(Section::Records, file.at("f.DataLength"))
      .with_facts({{"*function", "f"}})
      .known_to_llvm_as("malformed");
}

TEST(IndexedFaults, AnEmptyNameAndZeroCounters) {
  const File file = one_function();
  expect_fault(file.with("f.KeyLength", 0), InstrReason::EmptyFunctionName,
               "a function name is empty: every name has at least 1 byte")
      .at(Section::Records, file.at("f.KeyLength"));
  expect_fault(file.with("f.NumCounters", 0), InstrReason::ZeroCounters,
               "the number of counters is zero in function \"f\": every function has at least 1")
      .at(Section::Records, file.at("f.NumCounters"));
}

TEST(IndexedFaults, ANameThatDoesNotMatchItsHash) {
  const File file = one_function();
  expect_fault(file.with("f.name", 'g'), InstrReason::NameHashDiffers,
               "a function name, \"g\", does not match the MD5 stored with it")
      .at(Section::Records, {file.at("f.NameRef").offset, 25});
}

TEST(IndexedFaults, ALengthThatDoesNotFit) {
  const File file = one_function();
  expect_fault(file.with("f.NumCounters", 5), InstrReason::FieldOverrun,
               "the number of counters does not fit in function \"f\": it is 5, with room for 4")
      .at(Section::Records, file.at("f.NumCounters"))
      .with_facts(
          {{"field", "number of counters"}, {"value", "5"}, {"bound", "4"}, {"*function", "f"}});
}

TEST(IndexedFaults, NoLengthWrapsAround) {
  const File file = build(full_indexed_profile());
  for (const char* field : {"NumSummaryFields", "NumCutoffEntries", "secret_caller.KeyLength",
                            "secret_caller.DataLength", "secret_caller.NumCounters",
                            "secret_caller.NumBitmapBytes", "secret_caller.NumUniformityBytes",
                            "NumBuckets", "BinaryIdsSize", "NumTraces", "TraceLength"}) {
    SCOPED_TRACE(field);
    const Examination read = examine_bytes(file.with(field, uint64_t{1} << 63));
    ASSERT_EQ(reasons_of(read), Ids{"field-overrun"});
    EXPECT_EQ(read.findings.kept()[0].range, file.at(field));
  }
}

TEST(IndexedFaults, AValueBlockThatOverrunsItsRecord) {
  const File file = one_function();
  expect_fault(
      file.with("f.TotalSize", 16), InstrReason::ValueBlockOverrun,
      "a value block overruns its record in function \"f\": it takes 16 bytes, with 8 left")
      .at(Section::Records, file.at("f.values"))
      .known_to_llvm_as("too_large");
}

TEST(IndexedFaults, TwoFilesJoined) {
  const File file = one_function();
  expect_fault(file.bytes + file.bytes, InstrReason::TrailingBytes,
               "the profile is followed by 256 bytes that belong to no section")
      .at(Section::Trailing, {256, 256});
  EXPECT_EQ(content_of(examine_bytes(file.bytes + std::string(100, '\0'))), "f 0x1 [1 2]\n");
}

}  // namespace
}  // namespace proflens::testing
