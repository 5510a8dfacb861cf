#include <random>

#include "input/byte_report.hpp"
#include "instr/byte_map/profile_map.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/samples.hpp"
#include "workspace/terminal_report.hpp"

namespace proflens::testing {
namespace {

/// "header 128, data 64+64": the bytes that each region has, and any that it misses.
std::string outline(std::string_view bytes) {
  std::string text;
  const ByteMap map = map_of(examine_bytes(bytes), as_bytes(bytes));
  for (const Region& region : map.regions()) {
    text += (text.empty() ? "" : ", ") + std::string(region.id) + " " +
            std::to_string(region.range.length);
    if (region.missing > 0) text += "+" + std::to_string(region.missing);
  }
  return text;
}

std::string field_at(const File& file, const std::string& place) {
  const auto fields = map_profile(as_bytes(file), 0).fields_in({file.at(place).offset, 1});
  if (fields.size() != 1) return std::to_string(fields.size()) + " fields";
  return fields[0].function + ": " + fields[0].name + " = " + fields[0].value;
}

TEST(ByteMap, DrawsWhatAShortFileMisses) {
  const File file = build(RawProfile{.records = {{"f", 1, {1, 2}}}});
  EXPECT_EQ(outline(file), "header 128, data 64, counters 16, names 3, padding 5");
  EXPECT_EQ(outline(file.cut(200)), "header 128, data 64, counters 8+8, names 0+3, padding 0+5");
  EXPECT_EQ(outline(file.cut(100)), "header 100+28");
  EXPECT_EQ(outline("a log\n" + file.bytes + "\xff\xff"),
            "text 6, header 128, data 64, counters 16, names 3, padding 5, unknown 2");
}

TEST(ByteMap, DecodesTheFieldsOfARawFile) {
  for (const ByteOrder order : {ByteOrder::Little, ByteOrder::Big}) {
    RawProfile profile = full_raw_profile();
    profile.order = order;
    profile.pointer_size = order == ByteOrder::Big ? 4 : 8;
    const File file = build(profile);
    EXPECT_EQ(field_at(file, "Version"), ": Version = 11, IR instrumentation");
    EXPECT_EQ(field_at(file, "NumData"), ": NumData = 2");
    EXPECT_EQ(field_at(file, "id.length"), ": Length = 20");
    EXPECT_EQ(field_at(file, "secret_caller.NumBitmapBytes"), "secret_caller: NumBitmapBytes = 3");
    EXPECT_EQ(field_at(file, "secret_caller.counters"), "secret_caller: counter 0 = 7");
    EXPECT_EQ(field_at(file, "secret_caller.calls.NumValueSites"),
              "secret_caller: NumValueSites = 2");
    EXPECT_EQ(field_at(file, "vtables").substr(0, 29), "secret_vtable: VTableNameHash");
  }
}

TEST(ByteMap, DecodesTheFieldsOfAnIndexedFileEvenAfterAFault) {
  const File file = build(full_indexed_profile());
  EXPECT_EQ(field_at(file, "NumCutoffEntries"), ": NumCutoffEntries = 2");
  EXPECT_EQ(field_at(file, "secret_caller.NumBitmapBytes"), "secret_caller: NumBitmapBytes = 3");
  EXPECT_EQ(field_at(file, "secret_caller.vtables.Kind"), "secret_caller: Kind = 2");
  EXPECT_EQ(field_at(file, "NumBuckets"), ": NumBuckets = 1");
  EXPECT_EQ(field_at(file, "TraceLength"), ": NumFunctions = 1");
  const File broken = numbered_indexed(20).with("f3.KeyLength", 99999);
  EXPECT_EQ(field_at(broken, "f3.KeyLength"), ": KeyLength = 99999");
  for (const std::string name : {"f4", "f5", "f6"})
    EXPECT_EQ(field_at(broken, name + ".NumCounters"), name + ": NumCounters = 3");
}

TEST(ByteMap, FindsEachBinaryIdWithOrWithoutPadding) {
  for (const bool unpadded : {false, true}) {
    const File file = build(RawProfile{.version = 7,
                                       .records = {{"f"}},
                                       .binary_ids = {"\x01\x02\x03", "\xab"},
                                       .unpadded = unpadded});
    std::string values;
    for (const auto& field : map_profile(as_bytes(file), 0).fields_in({0, file.size()})) {
      if (field.name == "Length" || field.name == "Id") values += field.value + " ";
    }
    EXPECT_EQ(values, "3 010203 1 ab ") << unpadded;
  }
}

TEST(ByteMap, PutsMixedRecordsWhereTheyAre) {
  const std::string bytes = with_mixed_records(10, {8, 10});
  const auto fields = map_profile(as_bytes(bytes), 0).fields_in({128 + 48 + 48, 1});
  ASSERT_EQ(fields.size(), 1U);
  EXPECT_EQ(fields[0].function + " " + fields[0].name + " " + fields[0].value, "f1 NumCounters 3");
}

TEST(ByteMap, AccountsForEveryByteOfAnyFile) {
  std::mt19937_64 random(2);
  const std::string raw = build(full_raw_profile()).bytes;
  for (const std::string& seed :
       {raw + raw, build(full_indexed_profile()).bytes, build(full_indexed_profile(3)).bytes,
        std::string(full_text_profile())}) {
    for (int round = 0; round < 150; ++round) {
      std::vector<uint8_t> bytes(
          seed.begin(),
          seed.begin() +
              static_cast<long>(round % 2 == 0 ? seed.size() : 1 + random() % seed.size()));
      for (uint64_t edits = random() % 4; edits > 0; --edits)
        bytes[random() % bytes.size()] = static_cast<uint8_t>(random());
      const ByteMap map = map_of(examine("", bytes), bytes);
      uint64_t end = 0;
      for (const Region& region : map.regions()) {
        ASSERT_EQ(region.range.offset, end) << to_hex(bytes);
        end = region.range.end();
      }
      ASSERT_EQ(end, bytes.size());
      for (const DecodedField& field : map.fields_in({0, bytes.size()}))
        ASSERT_LE(field.range.end(), bytes.size());
    }
  }
}

std::string terminal_report(std::string_view bytes) {
  return collect([&](Sink& out) {
    TerminalReport(out, false).write_file(examine_bytes(bytes), as_bytes(bytes));
  });
}

TEST(TerminalBytes, ShowTheOffendingField) {
  const File file = build(RawProfile{.records = {{"_Z1fv", 1, {1, 2}}}});
  EXPECT_PRED_FORMAT2(::testing::IsSubstring,
                      "     176 | 09 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00\n"
                      "         | ^^ ^^ ^^ ^^\n"
                      "         = NumCounters = 9 (record 0, f())\n",
                      terminal_report(file.with("_Z1fv.NumCounters", 9)));
  EXPECT_PRED_FORMAT2(::testing::IsSubstring,
                      "     192 | 01 00 00 00 00 00 00 00\n"
                      "         |                         ^ end of the file\n"
                      "         = after counter 0 = 1 (record 0)\n",
                      terminal_report(file.cut(200)));
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "       4 | 1,\\x1b[2J\n",
                      terminal_report("f\n1\n1\n1,\x1b[2J\n"));
}

}  // namespace
}  // namespace proflens::testing
