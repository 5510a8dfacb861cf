// Damage that leaves a file parsing, with other numbers than were written.
#include <algorithm>

#include "input/kinds.hpp"
#include "tests/support/damage.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/samples.hpp"

namespace proflens::testing {
namespace {

using Lines = std::vector<std::string>;

/// Returns how many functions were salvaged.
size_t expect_nothing_invented(std::string_view bytes, std::string_view original) {
  Examination file = examine_bytes(bytes);
  if (file.salvage) file.salvage->take_names_from(examine_bytes(original).profile->names);
  const Lines all = lines_of(original);
  const Lines found = salvaged_lines(std::move(file));
  for (const std::string& line : found) EXPECT_NE(std::ranges::find(all, line), all.end()) << line;
  return found.size();
}

TEST(StrayBytes, ALogLineInsideIsFoundAndTakenOut) {
  const File raw = build(numbered_program(30));
  const std::string line = "server started on port 80\n";
  Examination file =
      examine_bytes(std::string(raw.bytes).insert(raw.at("f9.counters").offset, line));
  expect_cause(file, InstrReason::BytesInside,
               "26 bytes of text came into the profile, and moved its names section: \"server "
               "started on port 80\"")
      .at(Section::Counters, {raw.at("f9.counters").offset, line.size()});
  EXPECT_EQ(salvaged_lines(std::move(file)), lines_of(raw));

  const File indexed = build(IndexedProfile{.records = numbered_functions(30), .buckets = 64});
  file =
      examine_bytes(std::string(indexed.bytes).insert(indexed.at("f9.NameRef").offset + 30, line));
  EXPECT_EQ(reasons_of(file), Ids{"bytes-inside"});
  EXPECT_EQ(salvaged_lines(std::move(file)), lines_of(indexed));
}

TEST(StrayBytes, ALogLineInACutFileEndsTheSalvage) {
  const File raw = build(numbered_program(30));
  const std::string bytes = raw.cut(raw.at("f25.counters").offset)
                                .insert(raw.at("f9.counters").offset, "a line of the log\n");
  EXPECT_EQ(expect_nothing_invented(bytes, raw), 8U);
}

TEST(StrayBytes, LogLinesAroundATextProfile) {
  for (const std::string& whole : {commented_text(3), commented_text(3).substr(36),
                                   replaced(commented_text(3), "\n", "\r\n")}) {
    Examination before = examine_bytes("merging 3 files\n" + whole);
    EXPECT_EQ(reasons_of(before), Ids{"bytes-before"});
    EXPECT_EQ(salvaged_lines(std::move(before)), lines_of(whole));
    Examination after = examine_bytes(whole + "all done\n");
    EXPECT_EQ(reasons_of(after), Ids{"bytes-after"});
    EXPECT_EQ(salvaged_lines(std::move(after)), lines_of(whole));
    EXPECT_EQ(reasons_of(examine_bytes(whole + "next_function\n")), Ids{"text-truncated"});
  }
}

TEST(Conversions, OfLineFeedsAndOfZeros) {
  const std::string raw = build(numbered_program(12)).bytes;
  const auto returns = std::ranges::count(raw, '\n') + std::ranges::count(raw, '\r');
  const Examination converted = examine_bytes(replaced(raw, "\n", "\r"));
  expect_cause(converted, InstrReason::LineFeedsReplaced,
               "line endings were probably converted in a binary file: it has " +
                   std::to_string(returns) + " carriage returns and not one line feed");
  EXPECT_FALSE(converted.salvage);
  EXPECT_FALSE(examine_bytes(replaced(numbered_indexed(12).bytes, "\n", "\r")).salvage);
  expect_cause(examine_bytes(replaced(raw, std::string(1, '\0'), "")), InstrReason::ZerosRemoved,
               "a binary profile was handled as a string: every zero byte was dropped or replaced");
}

TEST(Zeros, InPlaceOfTheHeader) {
  for (const std::string& whole : {build(numbered_program(100)).bytes, commented_text(100)}) {
    EXPECT_EQ(reasons_of(examine_bytes(zeroed(whole, 0, 4096))), Ids{"zeroed-range"});
  }
}

TEST(Salvage, DoubtsWholeSectorsOfZerosBeforeACut) {
  const File whole = build(numbered_program(400));
  const uint64_t from = (whole.at("f20.counters").offset / 512 + 1) * 512;
  EXPECT_GE(expect_nothing_invented(zeroed(whole.cut(from + 2048), from), whole), 20U);
  EXPECT_GE(expect_nothing_invented(zeroed(whole.cut(from + 4608), from + 100), whole), 20U);
}

TEST(Salvage, TakesNoIndexedRecordThatLostBytes) {
  const File whole = numbered_indexed(40);
  const uint64_t item = whole.at("f10.NameRef").offset;
  for (uint64_t from = item; from < whole.at("f11.NameRef").offset; from += 5) {
    for (const uint64_t length : {8, 200, 512}) {
      EXPECT_GE(expect_nothing_invented(std::string(whole.bytes).erase(from, length), whole), 9U)
          << from << " " << length;
    }
  }
}

TEST(Salvage, GoesOnAfterAHoleInText) {
  const std::string whole = commented_text(100);
  for (uint64_t from = 512; from < 600; from += 7) {
    EXPECT_GE(expect_nothing_invented(zeroed(whole, from, 512), whole), 90U) << from;
  }
}

TEST(Wrappers, TheBase64OfATextProfile) {
  EXPECT_EQ(reasons_of(examine_bytes("IyBJUiBsZXZlbCBJbnN0cnVtZW50YXRpb24gRmxhZwo6aXIKZgojIEZ1bmMgS"
                                     "GFzaDoKNwojIE51\nbSBDb3VudGVyczoKMQo=\n")),
            Ids{"wrapped"});
}

TEST(Containers, AreToldFromTheirFirstBytes) {
  const std::string tar = std::string(1024, '\0').replace(0, 5, "a.txt").replace(257, 5, "ustar");
  EXPECT_EQ(container_of(as_bytes(tar)), "tar");
  EXPECT_EQ(container_of(as_bytes(gzip(tar))), "tar.gz");
  EXPECT_EQ(container_of(as_bytes("PK\3\4")), "zip");
  EXPECT_EQ(container_of(as_bytes("\x28\xb5\x2f\xfd")), "zstd");
  EXPECT_EQ(container_of(as_bytes(gzip(commented_text(30)))), "");
  EXPECT_EQ(container_of(as_bytes(commented_text(30).replace(257, 5, "ustar"))), "");
}

}  // namespace
}  // namespace proflens::testing
