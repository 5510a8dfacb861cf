#include "tests/support/expect.hpp"
#include "tests/support/samples.hpp"

namespace proflens::testing {
namespace {

constexpr std::string_view kFullContent =
    "secret_callee 0x1 [5 0] sizes (8:3)\n"
    "secret_caller 0x2 [7] bitmap 0102ff calls (secret_callee:5 ?:2)() vtables (secret_vtable:4)\n";

std::string read_text(std::string_view text) { return content_of(examine_bytes(text)); }

std::string with_line_ends(std::string_view end) {
  std::string text;
  for (const char c : full_text_profile()) text += c == '\n' ? end : std::string_view(&c, 1);
  return text;
}

TEST(TextReader, ReadsEveryPartOfARecordAndTraces) {
  const Examination file = examine_bytes(full_text_profile());
  ASSERT_EQ(content_of(file), kFullContent);
  EXPECT_EQ(file.info.format, Format::Text);
  EXPECT_EQ(file.profile->flags, flags::kIr | flags::kTemporal);
  EXPECT_EQ(file.profile->traces,
            (std::vector<TemporalTrace>{{3, {name_ref_of("secret_callee")}}}));
  EXPECT_EQ(file.profile->trace_stream_size, 9U);
}

TEST(TextReader, ReadsAFileHoweverItWasSaved) {
  for (const char* end : {"\r\n", "\r", " \t\n", "\n\n  \n", "\n# a comment\n", "\n  ", "\r\r\n"}) {
    EXPECT_EQ(read_text(with_line_ends(end)), kFullContent) << ::testing::PrintToString(end);
  }
  const std::string text(full_text_profile());
  EXPECT_EQ(read_text("\xef\xbb\xbf" + text), kFullContent);
  EXPECT_EQ(content_of(examine_bytes(text.substr(0, text.size() - 1)), {"last-line-unfinished"}),
            kFullContent);
}

TEST(TextReader, ReadsEveryHeaderLineInEitherCase) {
  const std::pair<std::string, uint64_t> headers[] = {
      {"", 0},
      {":fe", 0},
      {":IR", flags::kIr},
      {":csir", flags::kIr | flags::kContextSensitive},
      {":ir\n:entry_first", flags::kIr | flags::kEntryFirst},
      {":entry_first\n:ir\n:Not_Entry_First", flags::kIr},
      {":instrument_loop_entries", flags::kLoopEntries},
      {":single_byte_coverage", flags::kByteCoverage},
      {":temporal_prof_traces\n0\n0\n:ir", flags::kTemporal | flags::kIr}};
  for (const auto& [header, expected] : headers) {
    const Examination file = examine_bytes(header + "\nf\n1\n1\n1\n");
    ASSERT_EQ(content_of(file), "f 0x1 [1]\n") << header;
    EXPECT_EQ(file.profile->flags, expected) << header;
  }
}

TEST(TextReader, ReadsAHashInAnyBaseAndACountInDecimal) {
  for (const std::string hash : {"26", "0x1a", "0X1A", "0b11010", "0o32", "032"}) {
    EXPECT_EQ(content_of(examine_bytes("f\n" + hash + "\n2\n010\n18446744073709551615\n"),
                         {"counter-overflow"}),
              "f 0x1a [10 18446744073709551615]\n");
  }
}

TEST(TextReader, DoesNotTakeASwiftNameForABitmap) {
  EXPECT_EQ(
      read_text("$s4main1fyyF\n1\n1\n5\n$s4main1gyyF\n2\n1\n6\n$1\n7\n$S4main1hyyF\n3\n1\n0\n"),
      "$s4main1fyyF 0x1 [5]\n$s4main1gyyF 0x2 [6] bitmap 07\n$S4main1hyyF 0x3 [0]\n");
}

TEST(TextReader, ReadsABitmapOf256BytesOrMore) {
  std::string text = "f\n1\n1\n1\n$300\n";
  std::string hex;
  for (int i = 0; i < 300; ++i) {
    text += "0xab\n";
    hex += "ab";
  }
  EXPECT_EQ(read_text(text + "g\n1\n1\n2\n"), "f 0x1 [1] bitmap " + hex + "\ng 0x1 [2]\n");
}

TEST(TextReader, SplitsAValueAtItsLastColon) {
  EXPECT_EQ(read_text("-[A b:c:]\n1\n1\n1\n1\n0\n1\n2\nC:\\a.c:f:7\n-[A b:c:]:2\n"),
            "-[A b:c:] 0x1 [1] calls (C:\\a.c:f:7 -[A b:c:]:2)\n");
}

TEST(TextReader, KeepsValueKindsApartInAnyOrder) {
  EXPECT_EQ(read_text("f\n1\n1\n1\n2\n1\n1\n1\n8:3\n0\n1\n1\ng:4\n"),
            "f 0x1 [1] calls (g:4) sizes (8:3)\n");
}

TEST(TextReader, WarnsOfAFileWithOnlyCommentsAndHeaders) {
  EXPECT_EQ(content_of(examine_bytes("# nothing\n:ir\n\n"), {"no-functions"}), "");
}

TEST(TextFaults, AHashThatIsNotAnInteger) {
  expect_fault("# comment\r\n\r\nf\r\n  12x\r\n1\r\n1\r\n", InstrReason::HashNotInteger,
               "the function hash is not an integer in function \"f\": line 4 should hold a number "
               "from 0 to 18446744073709551615, not \"12x\"")
      .at(Section::Records, {18, 3})
      .at_line(4)
      .with_facts({{"*function", "f"}, {"*text", "12x"}})
      .known_to_llvm_as("malformed");
}

TEST(TextFaults, ACounterNumberThatIsNotAnInteger) {
  for (const std::string number : {"two", "0x2", "4294967296"}) {
    expect_fault("f\n1\n" + number + "\n1\n1\n", InstrReason::CounterNumberNotInteger,
                 "the number of counters is not an integer in function \"f\": line 3 should hold a "
                 "decimal number from 1 to 4294967295, not \"" +
                     number + "\"")
        .at_line(3)
        .with_facts({{"*function", "f"}, {"*text", number}});
  }
}

TEST(TextFaults, ACountThatIsNotAnInteger) {
  for (const std::string count :
       {"-1", "+1", "1.0", "1e3", "1,000", "1 000", "18446744073709551616"}) {
    expect_fault("f\n1\n2\n1\n" + count + "\n", InstrReason::CountNotInteger,
                 "a count is not an integer in function \"f\": line 5 should hold a decimal number "
                 "from 0 to 18446744073709551615, not \"" +
                     count + "\"")
        .at(Section::Records, {8, count.size()})
        .at_line(5)
        .advising("write the number on line 5 in plain digits");
  }
}

TEST(TextFaults, AnotherFieldThatIsNotAnInteger) {
  expect_fault("f\n1\n1\n1\n$1\n256\n", InstrReason::FieldNotInteger,
               "the bitmap byte is not an integer in function \"f\": line 6 should hold a number "
               "from 0 to 255, not \"256\"")
      .at_line(6);
  expect_fault(":temporal_prof_traces\nmany\n", InstrReason::FieldNotInteger,
               "the number of traces is not an integer: line 2 should hold a number from 0 to "
               "4294967295, not \"many\"")
      .at(Section::Header, {22, 4});
}

TEST(TextFaults, ZeroCounters) {
  expect_fault("f\n1\n0\n", InstrReason::ZeroCounters,
               "the number of counters is zero in function \"f\": every function has at least 1")
      .at_line(3)
      .advising("correct or remove the record at line 3");
}

TEST(TextFaults, AFileThatEndsInsideARecord) {
  expect_fault(
      "f\n1\n4\n7\n# the end\n", InstrReason::TextTruncated,
      "the file is cut short in function \"f\": it ends after line 4, at offset 18, before "
      "the last counter, missing at least 5 bytes")
      .at(Section::Records, {18, 0})
      .at_line(4)
      .known_to_llvm_as("truncated");
}

TEST(TextFaults, AHugeDeclaredCountReservesNothing) {
  for (const char* text : {"f\n1\n4294967295\n1\n", "f\n1\n1\n1\n$4294967295\n1\n",
                           "f\n1\n1\n1\n1\n0\n4294967295\n0\n", "f\n1\n1\n1\n1\n0\n1\n4294967295\n",
                           ":temporal_prof_traces\n4294967295\n1\n"}) {
    EXPECT_EQ(reasons_of(examine_bytes(text)), Ids{"text-truncated"}) << text;
  }
}

TEST(TextFaults, AnUnknownHeaderLine) {
  expect_fault(":ir\n:cs\nf\n1\n1\n1\n", InstrReason::UnknownHeaderLine,
               "unknown header line: line 2, \":cs\", is none of :fe, :csir, :ir, :entry_first, "
               ":not_entry_first, :instrument_loop_entries, :single_byte_coverage and "
               ":temporal_prof_traces")
      .at(Section::Header, {4, 3})
      .known_to_llvm_as("bad_header");
}

TEST(TextFaults, TwoFilesJoined) {
  expect_fault(":ir\nf\n1\n1\n1\n:ir\ng\n1\n1\n1\n", InstrReason::LateHeaderLine,
               "a header line follows the first function: line 6, \":ir\", belongs at the top")
      .with_facts({{"*text", ":ir"}});
}

TEST(TextFaults, OneCounterMoreThanDeclared) {
  expect_fault("f\n1\n1\n10\n20\n", InstrReason::TextValueKindCount,
               "the number of value kinds is invalid in function \"f\": line 5 says 20, and must "
               "say 1 to 3")
      .advising("if line 5 is one more counter");
}

TEST(TextFaults, AnInvalidOrRepeatedValueKind) {
  expect_fault("f\n1\n1\n1\n1\n3\n0\n", InstrReason::InvalidValueKind,
               "a value kind is invalid in function \"f\": it is 3, and the last kind is 2")
      .at_line(6);
  expect_fault("f\n1\n1\n1\n2\n1\n0\n1\n0\n", InstrReason::RepeatedValueKind,
               "a value kind is repeated in function \"f\": kind 1 comes twice")
      .at_line(8);
}

TEST(TextFaults, AValueWithoutACountOrAName) {
  expect_fault("f\n1\n1\n1\n1\n0\n1\n1\ng\n", InstrReason::ValueWithoutCount,
               "a profiled value has no count in function \"f\": line 9 should have the form "
               "value:count, not \"g\"")
      .at_line(9);
  expect_fault("f\n1\n1\n1\n1\n0\n1\n1\n:5\n", InstrReason::EmptyFunctionName,
               "a function name is empty: every name has at least 1 byte")
      .at_line(9);
}

}  // namespace
}  // namespace proflens::testing
