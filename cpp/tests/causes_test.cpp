#include "base/diagnostics/wording.hpp"
#include "tests/support/damage.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/samples.hpp"

namespace proflens::testing {
namespace {

using std::to_string;

TEST(Zeros, AWholeFile) {
  expect_cause(examine_bytes(std::string(4096, '\0')), InstrReason::AllZeros,
               "the file was never stored: all of its 4096 bytes are zero");
}

TEST(Zeros, ATailFromAnySector) {
  RawProfile profile = numbered_program(100);
  for (Record& record : profile.records) record.sizes = {{{8, 3}, {16, 2}}};
  for (const File& file : {build(profile), numbered_indexed(100), numbered_indexed(100, 7)}) {
    for (uint64_t from = 512; from + 64 < file.size(); from += 512) {
      const std::string bytes = zeroed(file.bytes, from);
      if (bytes == file.bytes) continue;
      const Examination damaged = examine_bytes(bytes);
      ASSERT_EQ(reasons_of(damaged), Ids{"zeroed-range"}) << from;
      const ByteRange range = *damaged.findings.kept().front().range;
      EXPECT_LE(range.offset, from);
      EXPECT_EQ(range.end(), file.size());
    }
  }
}

TEST(Zeros, StartAtTheSectorThatTheyNearlyTouch) {
  const File file = build(numbered_program(100));
  ASSERT_TRUE(file.at("counters").overlaps({7168, 1}));
  const uint64_t length = file.size() - 7168;
  expect_cause(examine_bytes(zeroed(file.bytes, 7168)), InstrReason::ZeroedRange,
               "part of the file was never stored: from offset 7168, in the counters section, " +
                   to_string(length) + " zero bytes stand where data should be")
      .at(Section::Counters, {7168, length});
}

TEST(Zeros, OverTheLastValuesWhichStillParse) {
  const File file = build(
      RawProfile{.records = {{.name = "f", .calls = {{{0x1000, 3}, {0x2000, 2}, {0x3000, 1}}}}}});
  for (const uint64_t lost : {16, 32, 48, 56}) {
    EXPECT_EQ(reasons_of(examine_bytes(zeroed(file.bytes, file.size() - lost))),
              Ids{"zeroed-range"})
        << lost;
  }
}

TEST(Zeros, AHoleAmongTheRecordsOrInText) {
  const std::string raw = zeroed(build(numbered_program(100)).bytes, 1024, 1024);
  EXPECT_EQ(reasons_of(examine_bytes(raw)), Ids{"zeroed-range"});
  EXPECT_EQ(reasons_of(examine_bytes(zeroed(numbered_indexed(100).bytes, 1024, 1024))),
            Ids{"zeroed-range"});
  std::string text;
  for (int i = 0; i < 100; ++i) text += "f" + to_string(i) + "\n1\n1\n123456\n";
  EXPECT_EQ(reasons_of(examine_bytes(zeroed(text, 512))), Ids{"zeroed-range"});
}

TEST(Zeros, ThatARuntimeWroteAreNoFault) {
  RawProfile idle = numbered_program(200);
  for (size_t i = 1; i < idle.records.size(); ++i) idle.records[i].counters = {0, 0, 0};
  idle.records.back().calls = Sites(100);
  const File file = build(idle);
  EXPECT_EQ(reasons_of(examine_bytes(file)), Ids{});
  EXPECT_EQ(reasons_of(examine_bytes(file.cut(file.at("counters").end() - 8))), Ids{"truncated"});
  EXPECT_EQ(reasons_of(examine_bytes(file.with("f3.NumCounters", 0))), Ids{"zero-counters"});
  // A size of 0 whose count was reset.
  EXPECT_EQ(
      reasons_of(examine_bytes(build(RawProfile{.records = {{.name = "f", .sizes = {{{0, 0}}}}}}))),
      Ids{});
}

TEST(ConcurrentWriters, InterleavedPages) {
  const std::string one = build(numbered_program(100, 1)).bytes;
  const std::string two = build(numbered_program(100, 2)).bytes;
  const std::string both =
      one.substr(0, 4096) + two.substr(0, 4096) + one.substr(4096) + two.substr(4096);
  const Examination file = examine_bytes(both);
  expect_cause(file, InstrReason::HeaderInsideProfile,
               "two processes wrote to this file: a second header stands at offset 4096, inside "
               "the data section of the profile before it")
      .at(Section::Data, {4096, 16})
      .advising("%p");
  EXPECT_FALSE(file.salvage);
}

TEST(ConcurrentWriters, AWholeRunAfterOneThatWasStopped) {
  const File one = build(numbered_program(20, 1));
  const std::string two = build(numbered_program(20, 2)).bytes;
  Examination file = examine_bytes(one.cut(one.at("f2.counters").offset + 3) + two);
  EXPECT_EQ(reasons_of(file), Ids{"header-inside-profile"});
  std::vector<std::string> expected = lines_of(one);
  expected.resize(2);
  for (const std::string& line : lines_of(two)) expected.push_back(line);
  EXPECT_EQ(salvaged_lines(std::move(file)), expected);
}

TEST(ConcurrentWriters, TheTailOfAnErasedRun) {
  const std::string tail = build(numbered_program(100, 1)).bytes.substr(4096);
  const std::string whole = build(numbered_program(100, 2)).bytes;
  for (const uint64_t offset : {uint64_t{0}, uint64_t{whole.size()}}) {
    Examination file = examine_bytes(std::string(whole).insert(offset, tail));
    expect_cause(file, InstrReason::HeadlessRun,
                 "two processes wrote to this file: the " + to_string(tail.size()) +
                     " bytes from offset " + to_string(offset) +
                     " are the end of another run of the same program, whose beginning was erased");
    EXPECT_EQ(salvaged_lines(std::move(file)), lines_of(whole));
  }
}

TEST(ConcurrentWriters, PagesWithoutAHeaderInTheMiddle) {
  const File whole = build(numbered_program(200));
  const Examination file =
      examine_bytes(std::string(whole.bytes).insert(4096, whole.bytes.substr(8192, 4096)));
  expect_cause(
      file, InstrReason::PagesInserted,
      "two processes probably wrote to this file: the names stand 4096 bytes after offset " +
          to_string(whole.at("names").offset) + ", where the header puts them");
  EXPECT_FALSE(file.salvage);
}

TEST(ConcurrentWriters, TwoWholeRunsAreANote) {
  const Examination file =
      examine_bytes(build(numbered_program(3, 1)).bytes + build(numbered_program(3, 2)).bytes);
  expect_cause(file, InstrReason::RepeatedRuns,
               "the file holds 2 whole profiles, and profile 2 is another run of the same program "
               "as an earlier one: all are read")
      .with_severity(Severity::Note);
  EXPECT_EQ(file.profile->functions.size(), 6U);
}

TEST(MixedCompilers, NamesTheForeignFunctions) {
  expect_cause(examine_bytes(with_mixed_records(10, {10, 8, 8, 10})), InstrReason::ForeignRecords,
               "the program was built by two generations of compilers: its runtime wrote raw "
               "version 10, but 2 of 4 records have the layout of LLVM 14 to 17: f1 and f2")
      .at(Section::Data, {128 + 64, 48})
      .advising("LLVM 19 to 22");
}

TEST(MixedCompilers, OfAnyTwoGenerationsAreWalkedAtTheirTrueSizes) {
  for (const uint64_t pointer_size : {4, 8}) {
    for (const uint32_t runtime : {5, 7, 8, 10, 11}) {
      for (const uint32_t other : {5, 8, 10, 11}) {
        if (runtime == other || (runtime == 7 && other == 5)) continue;
        for (const std::vector<uint32_t>& objects :
             {std::vector{runtime, other, other, runtime, runtime},
              {runtime, runtime, runtime, other, other},
              {other, other, other, other, other}}) {
          SCOPED_TRACE(::testing::PrintToString(objects) + " under " + to_string(runtime) +
                       ", pointers of " + to_string(pointer_size));
          Examination file = examine_bytes(with_mixed_records(runtime, objects, pointer_size));
          // Version 7 was also written with the records of version 8.
          if (runtime == 7 && objects == std::vector<uint32_t>(5, 8)) continue;
          const bool is_outdated = objects.front() > runtime;
          EXPECT_EQ(reasons_of(file), Ids{is_outdated ? "outdated-writer" : "foreign-records"});
          EXPECT_EQ(salvaged_lines(std::move(file)), lines_of(build(numbered_program(5))));
        }
      }
    }
  }
}

TEST(MixedCompilers, OneRecordProvesThemOnlyByItsSize) {
  EXPECT_EQ(reasons_of(examine_bytes(with_mixed_records(8, {8, 8, 10}))), Ids{"foreign-records"});
  EXPECT_EQ(reasons_of(examine_bytes(with_mixed_records(10, {10, 8, 10}))), Ids{"foreign-records"});
  const File whole = build(numbered_program(3, 0, 8));
  EXPECT_EQ(reasons_of(examine_bytes(whole.with("f0.CounterPtr", 1 << 20))),
            Ids{"counter-offset-out-of-bounds"});
}

TEST(MixedCompilers, AnAppendedLibraryIsNamedByItsFunctions) {
  const Examination file =
      examine_bytes(build(RawProfile{.version = 8, .records = {{"inflate"}}}).bytes +
                    build(numbered_program(3)).bytes);
  expect_reason(file, InstrReason::ForeignPart,
                "profile 1 comes from a library of another release: it has raw version 8, from "
                "LLVM 14 to 17, and 1 function, such as inflate");
  EXPECT_FALSE(file.findings.reaches(Severity::Warning));
}

TEST(LineEndings, AddedCarriageReturnsAreUndone) {
  for (const File& whole :
       {build(numbered_program(12)), build(numbered_program(12, 0, 8)), numbered_indexed(12)}) {
    const std::string bytes = replaced(whole.bytes, "\n", "\r\n");
    Examination file = examine_bytes(bytes);
    expect_cause(
        file, InstrReason::CarriageReturnsAdded,
        "line endings were converted in a binary file: " + to_string(bytes.size() - whole.size()) +
            " carriage returns were put before its line feeds, the first at offset " +
            to_string(whole.bytes.find('\n')));
    EXPECT_EQ(file.info.versions, examine_bytes(whole).info.versions);
    EXPECT_EQ(salvaged_lines(std::move(file)), lines_of(whole));
  }
}

TEST(LineEndings, TheVersionIsJudgedAsItWasBefore) {
  const std::string bytes = replaced(build(numbered_program(12)).bytes, "\n", "\r\n");
  EXPECT_EQ(reasons_of(examine_bytes(bytes, "22")), Ids{"carriage-returns-added"});
  EXPECT_EQ(reasons_of(examine_bytes(bytes, "18")),
            (Ids{"raw-newer-than-tool", "carriage-returns-added"}));
}

TEST(VersionWord, AnEditedOneIsToldFromTheLayout) {
  expect_cause(examine_bytes(build(numbered_program(12, 0, 8)).patched({8, 1}, 10)),
               InstrReason::WrongVersionWord,
               "the version in the header is not that of the content: the header says 10, but the "
               "file reads whole as version 8");
  EXPECT_EQ(reasons_of(examine_bytes(numbered_indexed(5, 13).patched({8, 1}, 14))),
            Ids{"wrong-version-word"});
}

TEST(LineEndings, OneAddedInTheLastCountIsNoticed) {
  const File whole =
      build(RawProfile{.version = 8, .records = {{.name = "f", .sizes = {{{8, 10}}}}}});
  Examination file = examine_bytes(replaced(whole.bytes, "\n", "\r\n"));
  EXPECT_EQ(reasons_of(file), Ids{"carriage-returns-added"});
  EXPECT_EQ(salvaged_lines(std::move(file)), lines_of(whole));
}

TEST(LineEndings, RemovedCarriageReturnsAreSuspectedAndNothingIsSalvaged) {
  RawProfile profile = numbered_program(12);
  profile.records[2].counters = {0x0a0d, 0x0a0d, 0x0a0d};
  const File whole = build(profile);
  const std::string before_names = whole.cut(whole.at("names").offset);
  const size_t removed = before_names.size() - replaced(before_names, "\r\n", "\n").size();
  ASSERT_GE(removed, 3U);
  const Examination raw = examine_bytes(replaced(whole.bytes, "\r\n", "\n"));
  expect_cause(raw, InstrReason::CarriageReturnsRemoved,
               "line endings were probably converted in a binary file: at least " +
                   std::to_string(removed) +
                   " bytes went missing before "
                   "the names section, and no line feed has a carriage return before it");
  EXPECT_FALSE(raw.salvage);
  const Examination indexed = examine_bytes(replaced(
      build(IndexedProfile{.records = profile.records, .buckets = 16}).bytes, "\r\n", "\n"));
  EXPECT_EQ(reasons_of(indexed), Ids{"carriage-returns-removed"});
  EXPECT_FALSE(indexed.salvage);
}

std::string with_high_bytes(std::string_view bytes,
                            const std::function<std::string(uint8_t)>& spell) {
  std::string result;
  for (const uint8_t byte : as_bytes(bytes))
    result += byte < 0x80 ? std::string(1, static_cast<char>(byte)) : spell(byte);
  return result;
}

TEST(Decoders, ReplaceOrDropBytes) {
  const std::string whole = build(full_raw_profile()).bytes;
  const auto high = std::ranges::count_if(whole, [](char c) { return (c & 0x80) != 0; });
  const std::string start = "a binary profile was decoded as text: its bytes above 127 were ";
  const auto decoded = [&](const char* mark) {
    return examine_bytes(with_high_bytes(whole, [=](uint8_t) { return mark; }));
  };
  expect_cause(decoded("\xef\xbf\xbd"), InstrReason::BytesReplaced,
               start + "replaced by U+FFFD, beginning with those of the magic number, in " +
                   to_string(high) + " places");
  expect_cause(decoded("?"), InstrReason::BytesReplaced,
               start + "replaced, beginning with those of the magic number");
  expect_cause(decoded(""), InstrReason::BytesReplaced,
               start + "dropped, beginning with those of the magic number");
}

TEST(Decoders, Latin1SavedAsUtf8IsUndone) {
  const std::string whole = numbered_indexed(3).bytes;
  const std::string bytes = with_high_bytes(whole, [](uint8_t byte) {
    return std::string{static_cast<char>(0xc0 | byte >> 6),
                       static_cast<char>(0x80 | (byte & 0x3f))};
  });
  Examination file = examine_bytes(bytes);
  expect_cause(file, InstrReason::EncodedAsUtf8,
               "a binary profile was decoded as text and saved as UTF-8: " +
                   to_string(bytes.size() - whole.size()) +
                   " bytes above 127 became sequences, beginning with those of the magic number");
  EXPECT_EQ(salvaged_lines(std::move(file)), lines_of(whole));
}

std::string utf16(std::string_view narrow) {
  std::string wide = "\xff\xfe";
  for (const char c : narrow) wide += {c, '\0'};
  return wide;
}

TEST(Decoders, APowerShellRedirect) {
  Examination text = examine_bytes(utf16("f\r\n1\r\n1\r\n5\r\n"));
  expect_cause(
      text, InstrReason::EncodedAsUtf16,
      "a text profile was saved as UTF-16 text, as `>` does in Windows PowerShell: it has 4 lines")
      .advising("-o FILE");
  EXPECT_EQ(salvaged_lines(std::move(text)), std::vector<std::string>{"f 0x1 [5]"});
  const Examination binary = examine_bytes(utf16(build(full_raw_profile()).bytes));
  EXPECT_EQ(reasons_of(binary), Ids{"encoded-as-utf16"});
  EXPECT_FALSE(binary.salvage);
  EXPECT_EQ(reasons_of(examine_bytes(utf16("the build has failed\r\n"))), Ids{"other-text"});
}

TEST(StrayBytes, LogLinesAroundAndBetweenProfiles) {
  for (const File& whole : {build(numbered_program(3)), numbered_indexed(3)}) {
    Examination before = examine_bytes("Running 3 tests\nok\n" + whole.bytes + "done\n");
    expect_cause(before, InstrReason::BytesBefore,
                 "the profile starts at offset 19, after 19 bytes of text: \"Running 3 tests\"")
        .at(Section::Header, {0, 19});
    EXPECT_EQ(salvaged_lines(std::move(before)), lines_of(whole));
    Examination after = examine_bytes(whole.bytes + "done\n");
    expect_cause(after, InstrReason::BytesAfter,
                 "a whole profile ends at offset " + to_string(whole.size()) +
                     ", and is followed by 5 bytes of text: \"done\"")
        .at(Section::Trailing, {whole.size(), 5});
    EXPECT_EQ(salvaged_lines(std::move(after)), lines_of(whole));
  }
  const std::string one = build(numbered_program(3)).bytes;
  const std::string two = build(RawProfile{.records = {{"g"}}}).bytes;
  EXPECT_EQ(salvaged_lines(examine_bytes(one + "the child exits\n" + two)), lines_of(one + two));
}

TEST(StrayBytes, ALongLogDoesNotPassForATextProfile) {
  std::string log;
  for (int i = 0; i < 100; ++i) log += "test " + to_string(i) + " passed\n";
  EXPECT_EQ(reasons_of(examine_bytes(log + build(numbered_program(3)).bytes)), Ids{"bytes-before"});
}

TEST(Health, NothingExecuted) {
  expect_cause(examine_bytes(build(RawProfile{.records = {{"f", 1, {0, 0}}, {"g", 1, {0}}}})),
               InstrReason::NothingExecuted,
               "nothing was executed: all 3 counters of 2 functions are zero")
      .with_severity(Severity::Warning);
}

TEST(Health, AMisleadingExtension) {
  const File raw = build(numbered_program(3));
  expect_cause(examine("app.profdata", as_bytes(raw)), InstrReason::MisleadingExtension,
               "the name ends in .profdata, but the file is a raw profile: no compiler or llvm-cov "
               "reads it");
  EXPECT_EQ(reasons_of(examine("app.profdata", as_bytes(numbered_indexed(3)))), Ids{});
}

TEST(Health, FrontEndHashesInAnIrProfile) {
  RawProfile profile{.flags = flags::kIr, .records = numbered_functions(3)};
  EXPECT_EQ(reasons_of(examine_bytes(build(profile))), Ids{});
  profile.records[1].hash = 0x18;
  expect_cause(examine_bytes(build(profile)), InstrReason::FrontEndHashes,
               "the program probably mixes front-end with IR instrumentation: the profile is "
               "marked IR, but 1 of 3 functions have the hashes of a front end: f1");
}

TEST(Health, ACountThatAnEarlierMergeSaturated) {
  expect_cause(
      examine_bytes("f\n1\n2\n5\n18446744073709551613\n"), InstrReason::CounterOverflow,
      "a count does not fit in 64 bits in function \"f\": counter 1 stops at 18446744073709551613");
}

}  // namespace
}  // namespace proflens::testing
