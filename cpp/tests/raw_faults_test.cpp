#include "instr/doctor/reading.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/samples.hpp"

namespace proflens::testing {
namespace {

File two_functions() {
  return build(RawProfile{.records = {{"main", 1, {1, 2, 3}}, {"f", 2, {4, 5}, {0xaa, 0xbb}}},
                          .binary_ids = {"twenty bytes long id"}});
}

/// Adds to a field of a little-endian file.
File moved(const File& file, const std::string& pointer, int64_t distance) {
  const auto old = load<uint64_t>(slice(as_bytes(file.bytes), file.at(pointer)).data());
  return file.with(pointer, old + distance);
}

File with_names(std::string section) {
  return build(RawProfile{.records = {{"f"}}, .names_section = std::move(section)});
}

File with_values() {
  return build(RawProfile{.records = {{.name = "f", .calls = {{{0, 1}}}, .sizes = {{}, {}}}}});
}

TEST(RawFaults, ASizeThatNoFileCouldHave) {
  const File file = two_functions();
  expect_fault(file.with("NumData", UINT64_MAX), InstrReason::ImpossibleSectionSize,
               "impossible size in the header: NumData is 18446744073709551615, and no section can "
               "exceed 281474976710656 bytes")
      .at(Section::Header, file.at("NumData"))
      .known_to_llvm_as("bad_header");
}

TEST(RawFaults, NoSizeInTheHeaderWrapsAround) {
  const File file = build(full_raw_profile());
  for (const char* field :
       {"BinaryIdsSize", "NumData", "PaddingBytesBeforeCounters", "NumCounters",
        "PaddingBytesAfterCounters", "NumBitmapBytes", "PaddingBytesAfterBitmapBytes",
        "NumUniformCounters", "PaddingBytesAfterUniformCounters", "NamesSize", "NumVTables",
        "VNamesSize"}) {
    SCOPED_TRACE(field);
    EXPECT_EQ(reasons_of(examine_bytes(moved(file, field, INT64_MIN))),
              Ids{"impossible-section-size"});
    EXPECT_EQ(reasons_of(examine_bytes(moved(file, field, int64_t{1} << 32))), Ids{"truncated"});
  }
}

TEST(RawFaults, AnEmptyBinaryId) {
  const File file = two_functions();
  expect_fault(file.with("id.length", 0), InstrReason::BinaryIdEmpty,
               "a binary id is empty: its length is 0")
      .at(Section::BinaryIds, file.at("id.length"))
      .known_to_llvm_as("malformed");
}

TEST(RawFaults, ABinaryIdThatOverruns) {
  const File file = two_functions();
  expect_fault(file.with("id.length", 25), InstrReason::BinaryIdOverrun,
               "a binary id overruns its section: its length is 25, with 24 bytes left")
      .at(Section::BinaryIds, file.at("id.length"))
      .with_facts({{"value", "25"}, {"bound", "24"}});
}

/// For a fault behind which the doctor would find a field of the header that fits.
Found expect_readers_fault(std::string_view bytes, Reason reason, std::string_view message) {
  Findings findings;
  findings.add(read_strictly(as_bytes(bytes)).fault.value());
  return expect_reason(findings, reason, message);
}

TEST(RawFaults, NoRoomForTheLengthOfABinaryId) {
  const File file = two_functions();
  expect_readers_fault(file.with("BinaryIdsSize", 4), InstrReason::BinaryIdNoRoomForLength,
                       "no room for the length of a binary id: it takes 8 bytes, with 4 bytes left")
      .at(Section::BinaryIds, {128, 4})
      .with_facts({{"bound", "4"}});
}

TEST(RawFaults, UnpaddedBinaryIdsAfterVersion7) {
  expect_readers_fault(two_functions().with("BinaryIdsSize", 28), InstrReason::BinaryIdsUnaligned,
                       "the size of the binary ids is not a multiple of 8: it is 28")
      .at(Section::BinaryIds, {128, 28})
      .known_to_llvm_as("bad_header");
}

TEST(RawFaults, ZeroCounters) {
  const File file = two_functions();
  expect_fault(file.with("f.NumCounters", 0), InstrReason::ZeroCounters,
               "the number of counters is zero in function \"f\": every function has at least 1")
      .at(Section::Data, file.at("f.NumCounters"))
      .with_facts({{"record", "1"}, {"*function", "f"}});
}

TEST(RawFaults, ATimestampWithNoCounterAfterIt) {
  const File file = build(RawProfile{.flags = flags::kTemporal, .records = {{"f"}}});
  EXPECT_EQ(reasons_of(examine_bytes(file.with("f.NumCounters", 1))), Ids{"zero-counters"});
}

TEST(RawFaults, ANegativeCounterOffset) {
  const File file = two_functions();
  expect_fault(moved(file, "main.CounterPtr", -8), InstrReason::CounterOffsetNegative,
               "the counter offset is negative in function \"main\": record 0 points 8 bytes "
               "before the counters section")
      .at(Section::Data, file.at("main.CounterPtr"))
      .with_facts({{"record", "0"}, {"value", "8"}, {"*function", "main"}});
}

TEST(RawFaults, ACounterOffsetOutOfBounds) {
  const File file = two_functions();
  expect_fault(moved(file, "f.CounterPtr", 16), InstrReason::CounterOffsetOutOfBounds,
               "the counter offset is out of bounds in function \"f\": record 1 points to byte 40 "
               "of a counters section of 40 bytes")
      .at(Section::Data, file.at("f.CounterPtr"))
      .with_facts({{"record", "1"}, {"value", "40"}, {"bound", "40"}, {"*function", "f"}});
}

TEST(RawFaults, ACounterRangeThatLeavesItsSection) {
  const File file = two_functions();
  expect_fault(file.with("f.NumCounters", 3), InstrReason::CounterRangeOverrun,
               "the counter range leaves its section in function \"f\": record 1 has 3 counters, "
               "with room for 2")
      .at(Section::Data, file.at("f.NumCounters"))
      .with_facts({{"record", "1"}, {"value", "3"}, {"bound", "2"}, {"*function", "f"}});
}

TEST(RawFaults, ACounterTooLargeToBeReal) {
  constexpr uint64_t kLargestReal = uint64_t{1} << 56;
  for (const ByteOrder order : {ByteOrder::Little, ByteOrder::Big}) {
    const auto counting_to = [&](uint64_t count) {
      return examine_bytes(build(RawProfile{.order = order, .records = {{"f", 1, {255, count}}}}));
    };
    EXPECT_EQ(reasons_of(counting_to(kLargestReal)), Ids{});
    expect_reason(counting_to(kLargestReal + 1), InstrReason::ImplausibleCounter,
                  "a counter is too large to be real in function \"f\": counter 1 is "
                  "72057594037927937, and one run cannot pass 72057594037927936")
        .known_to_llvm_as("counter_value_too_large");
  }
}

TEST(RawFaults, ABitmapOutOfBounds) {
  const File file = two_functions();
  expect_fault(moved(file, "f.BitmapPtr", 1), InstrReason::BitmapOutOfBounds,
               "the bitmap is out of bounds in function \"f\": record 1 has 2 bytes at byte 1 of a "
               "bitmap section of 2 bytes")
      .at(Section::Data, file.at("f.BitmapPtr"));
  expect_fault(moved(file, "f.BitmapPtr", -1), InstrReason::BitmapOutOfBounds,
               "the bitmap is out of bounds in function \"f\": record 1 has 2 bytes at byte -1 of "
               "a bitmap section of 2 bytes");
}

TEST(RawFaults, AnEmptyFunctionName) {
  for (const auto& names : {std::vector<std::string>{"f", "", "g"}, {"", "f"}, {"f", ""}}) {
    const File file = with_names(name_block(names, false));
    expect_fault(file, InstrReason::EmptyFunctionName,
                 "a function name is empty: every name has at least 1 byte")
        .at(Section::Names, file.at("names"))
        .with_facts({{"block", "1"}});
  }
}

TEST(RawFaults, ARecordWithoutAName) {
  const File file = with_names(name_block({"g"}, false));
  expect_fault(file, InstrReason::UnnamedRecord,
               "a function has no name: record 0 has a name hash, 0xcc914f75dd4ca18f, that matches "
               "no name in the names section")
      .at(Section::Data, file.at("f.NameRef"))
      .with_facts({{"record", "0"}, {"*name_hash", "0xcc914f75dd4ca18f"}});
}

TEST(RawFaults, ANameFromAnEarlierProfileDoesNotCount) {
  const std::string both =
      with_names(name_block({"f"}, false)).bytes + with_names(name_block({"g"}, false)).bytes;
  EXPECT_EQ(reasons_of(examine_bytes(both)), Ids{"unnamed-record"});
}

TEST(RawFaults, ANameBlockThatOverruns) {
  const File file = with_names(name_block({"f"}, false) + name_block({"long"}, false).substr(0, 5));
  expect_readers_fault(
      file, InstrReason::NameBlockOverrun,
      "a block of names overruns its section: block 2 does not fit in the 5 bytes left")
      .at(Section::Names, {file.at("names").offset + 3, 2});
}

TEST(RawFaults, DamagedCompressedNames) {
  const std::string block = name_block({"f"}, true);
  const std::string prefix = "the function names cannot be uncompressed: block 1 is damaged: ";
  std::string damaged = block;
  damaged.back() ^= 1;
  expect_fault(with_names(damaged), InstrReason::NameBlockCorrupt, prefix + "incorrect data check")
      .at(Section::Names, with_names(damaged).at("names"))
      .known_to_llvm_as("uncompress_failed");
  expect_fault(with_names("\x02" + block.substr(1)), InstrReason::NameBlockCorrupt,
               prefix + "it does not inflate to its declared length");
  expect_fault(with_names("\xff\xff\xff\x7f" + block.substr(1)), InstrReason::NameBlockCorrupt,
               prefix + "it declares more bytes than it could inflate to");
}

TEST(RawFaults, AValueBlockSizeThatIsNoMultipleOf8) {
  const File file = with_values();
  for (const uint64_t size : {0, 52}) {
    expect_fault(file.with("f.TotalSize", size), InstrReason::ValueBlockUnaligned,
                 "the size of a value block is not a positive multiple of 8 in function \"f\": it "
                 "is " +
                     std::to_string(size))
        .at(Section::ValueData, file.at("f.TotalSize"))
        .with_facts({{"value", std::to_string(size)}, {"*function", "f"}});
  }
}

TEST(RawFaults, AnInvalidNumberOfValueKinds) {
  const File file = with_values();
  expect_fault(file.with("f.NumValueKinds", 4), InstrReason::InvalidValueKindCount,
               "the number of value kinds is invalid in function \"f\": it is 4, and there are "
               "only 3 kinds")
      .at(Section::ValueData, file.at("f.NumValueKinds"))
      .with_facts({{"value", "4"}, {"bound", "3"}, {"*function", "f"}});
}

TEST(RawFaults, AnInvalidValueKind) {
  const File file = with_values();
  expect_fault(file.with("f.sizes.Kind", 3), InstrReason::InvalidValueKind,
               "a value kind is invalid in function \"f\": it is 3, and the last kind is 2")
      .at(Section::ValueData, file.at("f.sizes.Kind"))
      .with_facts({{"value", "3"}, {"bound", "2"}, {"*function", "f"}});
}

TEST(RawFaults, ARepeatedValueKind) {
  const File file = with_values();
  expect_fault(file.with("f.sizes.Kind", 0), InstrReason::RepeatedValueKind,
               "a value kind is repeated in function \"f\": kind 0 comes twice")
      .at(Section::ValueData, file.at("f.sizes.Kind"));
}

TEST(RawFaults, AKindRecordThatOverrunsItsBlock) {
  const File file = with_values();
  const std::string prefix = "a value kind record overruns its block in function \"f\": it takes ";
  expect_fault(file.with("f.sizes.SiteCounts", 1), InstrReason::KindRecordOverrun,
               prefix + "at least 32 bytes, with 16 left")
      .at(Section::ValueData, {file.at("f.sizes.Kind").offset, 16})
      .with_facts({{"value", "32"}, {"bound", "16"}, {"*function", "f"}});
  expect_fault(file.with("f.sizes.NumValueSites", UINT32_MAX), InstrReason::KindRecordOverrun,
               prefix + "at least 4294967304 bytes, with 16 left");
  expect_fault(file.with("f.NumValueKinds", 3), InstrReason::KindRecordOverrun,
               prefix + "at least 8 bytes, with 0 left");
}

TEST(RawFaults, ValueDataForOtherSitesThanTheRecordDeclares) {
  const File file = with_values();
  expect_fault(file.with("f.NumSizeSites", 1), InstrReason::ValueSitesDiffer,
               "the value data does not match its record in function \"f\": it has 2 sites of kind "
               "1, and the record declares 1")
      .at(Section::ValueData, file.at("f.values"));
}

TEST(RawFaults, TooLittleRoomForANextHeader) {
  const File file = build(RawProfile{.records = {{"f"}}});
  ASSERT_EQ(file.size(), 208U);
  expect_fault(file.bytes + "\1\2\3\4\5\6", InstrReason::NextHeaderNoRoom,
               "too little room for a next header: the profile is followed by 6 bytes, and a "
               "header takes at least 64")
      .at(Section::Header, {208, 6})
      .known_to_llvm_as("malformed");
  expect_fault(file.bytes + file.cut(100), InstrReason::NextHeaderTruncated,
               "too little room for a next header: profile 2 starts at offset 208 and the file "
               "ends at offset 308, missing at least 28 bytes")
      .at(Section::Header, {308, 0})
      .with_facts({{"profile", "2"}, {"start", "208"}, {"missing", "28"}});
}

TEST(RawFaults, ANextHeaderWithAnotherMagic) {
  const std::string first = build(RawProfile{.records = {{"f"}}}).bytes;
  const auto message = [](const std::string& found) {
    return "the next header has another magic number: what follows at offset 208 is " + found +
           ", not a 64-bit little-endian raw profile";
  };
  expect_fault(first + build(RawProfile{.pointer_size = 4, .order = ByteOrder::Big}).bytes,
               InstrReason::NextHeaderMagic, message("a 32-bit big-endian raw profile"))
      .at(Section::Header, {208, 8})
      .known_to_llvm_as("bad_magic");
  expect_fault(first + build(IndexedProfile{}).bytes, InstrReason::NextHeaderMagic,
               message("an indexed profile"));
  expect_fault(first + "other" + std::string(64, 'x'), InstrReason::NextHeaderMagic,
               message("unknown data"));
}

TEST(RawFaults, CountersWhoseRecordsAreInTheProgram) {
  RawProfile profile{.records = {{"f", 1, {1, 2}}}, .correlated = true};
  expect_fault(build(profile), InstrReason::NeedsCorrelation,
               "the profile has 2 counters but no functions: they were left in the program's own "
               "sections, by binary correlation")
      .advising("--binary-file=PROGRAM");
  profile.flags = flags::kDebugCorrelation;
  profile.binary_ids = {"\x12\xab"};
  expect_fault(build(profile), InstrReason::NeedsCorrelation,
               "the profile has 2 counters but no functions: they were left in the program's debug "
               "info, by debug-info correlation")
      .advising("--debug-info=PROGRAM")
      .advising("the program's build id is 12ab");
}

}  // namespace
}  // namespace proflens::testing
