#include "base/bytes/leb128.hpp"
#include "base/bytes/zlib.hpp"
#include "base/diagnostics/limits.hpp"
#include "sample/reasons.hpp"
#include "tests/support/any_kind.hpp"
#include "tests/support/damage.hpp"

namespace proflens::testing {
namespace {

using enum sample::Encoding;

constexpr std::string_view kText =
    "main:300:2\n 1: 100\n 2.3: 50 f:30 g:20\n 4: f:150\n  1: 150\nf:40:30\n 1: 40\n";

File extbinary(const sample::MergeOptions& options = {.encoding = ExtBinary}) {
  return {merge_samples({kText}, options)};
}

/// A field of the table's entry for a section: its type, flags, offset or size.
ByteRange table_field(size_t entry, uint64_t field) { return {18 + 32 * entry + 8 * field, 8}; }

ByteRange range_of(std::string_view bytes, sample::Section section) {
  const Inspection file = inspect_bytes(bytes);
  return std::ranges::find(file.samples->layout.sections, std::to_underlying(section),
                           &sample::SectionEntry::type)
      ->range;
}

std::string nested_text(uint64_t depth) {
  std::string text = "f:1:0\n";
  for (uint64_t level = 1; level <= depth; ++level) text += std::string(level, ' ') + "1: f:1\n";
  return text;
}

TEST(SampleReading, EveryEncodingGivesTheTextBack) {
  const std::vector<sample::MergeOptions> encodings = {
      {.encoding = Text},
      {.encoding = Binary},
      {.encoding = ExtBinary},
      {.compress = true},
      {.encoding = ExtBinary, .consumer = find_release("10")},
      {.traits = sample::SplitLayout}};
  for (const sample::MergeOptions& options : encodings) {
    const std::string bytes = merge_samples({kText}, options);
    EXPECT_EQ(reasons_of(inspect_bytes(bytes)), Ids{});
    EXPECT_EQ(as_sample_text({bytes}), kText);
    EXPECT_EQ(as_sample_text({gzip(bytes)}), kText);
  }
}

TEST(SampleReading, KeepsContextsProbesAndVtables) {
  for (const std::string_view text :
       {"[main:3.1 @ f]:9:1\n 1: 9\n !CFGChecksum: 7\n !Attributes: 2\n",
        "f:9:1\n 2: g:9\n  1: 9\n  !CFGChecksum: 5\n  !Attributes: 1\n !CFGChecksum: 7\n",
        "f:9:1\n 1: 9 g:9\n 1: vtables A:4 B:5 \n"})
    EXPECT_EQ(as_sample_text({merge_samples({text}, {.encoding = ExtBinary})}), text);
}

TEST(SampleReading, TheFormsThatLlvmDropped) {
  const std::string hashed = merge_samples({fixture("samples/a.afdo")}, {.use_md5 = true});
  EXPECT_EQ(as_sample_text({fixture("samples/compact.afdo")}), as_sample_text({hashed}));
  EXPECT_TRUE(as_sample_text({fixture("samples/walk-gcc.afdo")}).contains("\ndepth:"));
}

TEST(SampleReading, TextAsEditorsSaveIt) {
  for (const std::string& saved :
       {replaced(kText, "\n", "\r\n"), "\xef\xbb\xbf" + std::string(kText),
        replaced(kText, "\n", " \n\n"), "# a comment\n" + std::string(kText),
        std::string(kText.substr(0, kText.size() - 1))})
    EXPECT_EQ(as_sample_text({saved}), kText);
}

TEST(SampleFaults, EveryPrefixIsCutShort) {
  for (const std::string& whole :
       {extbinary().bytes, extbinary({.compress = true}).bytes,
        extbinary({.encoding = Binary}).bytes, fixture("samples/compact.afdo"),
        merge_samples({fixture("samples/a.afdo")}, {.encoding = Binary})}) {
    for (size_t size = 2; size < whole.size(); ++size)
      ASSERT_EQ(reasons_of(inspect_bytes(whole.substr(0, size))), Ids{"truncated"}) << size;
  }
}

TEST(SampleFaults, NothingInIt) {
  expect_cause(inspect_bytes(""), SampleReason::Empty,
               "the sample profile is empty: it has 0 bytes");
  const MergeOutcome none = merge_any(
      {kText}, {.options = {.function = "absent"}, .for_samples = {.encoding = ExtBinary}});
  expect_reason(none.account.findings, SampleReason::NoFunctions,
                "the sample profile holds no functions: the filters left none of 2");
  EXPECT_EQ(reasons_of(inspect_bytes(none.bytes)), Ids{"sample-no-functions"});
}

TEST(SampleFaults, WhatALaterToolMayWrite) {
  const File file = extbinary();
  expect_cause(inspect_bytes(file.patched({0, 1}, 0x85)), SampleReason::UnknownEncoding,
               "this is a sample profile in an encoding that proflens does not know, number 5");
  expect_cause(inspect_bytes(file.patched({9, 1}, 105)), SampleReason::UnknownVersion,
               "this sample profile has version 105, and proflens reads 103 and 104");
  expect_cause(inspect_bytes(file.patched(table_field(1, 1), uint64_t{1} << 35)),
               SampleReason::UnknownFlag,
               "the names section of this sample profile has a flag that proflens does not know: "
               "bit 35")
      .at(sample::Section::Header, table_field(1, 1));
  expect_cause(inspect_bytes(file.patched(table_field(2, 0), 9)), SampleReason::UnknownSection,
               "this sample profile has 1 byte in a section of the unknown type 9, which a merge "
               "leaves out");
}

TEST(SampleFaults, Damage) {
  const File file = extbinary();
  const uint64_t functions = range_of(file, sample::Section::Functions).offset;
  expect_cause(inspect_bytes(file.patched({functions + 1, 1}, 99)), SampleReason::Malformed,
               "the functions section of this sample profile is malformed: the index of a name is "
               "out of range");
  // The count of main's first line.
  expect_cause(inspect_bytes(file.patched({functions + 7, 1}, 101)), SampleReason::SummaryDiffers,
               "the lines of this sample profile have 341 samples, and its summary says 340");
  expect_cause(inspect_bytes(file.bytes + "log"), SampleReason::TrailingBytes,
               "the sample profile is followed by 3 bytes of something else, which a compiler "
               "would ignore");
  expect_cause(inspect_bytes(file.cut(18) + std::string(600, '\0')), SampleReason::Zeroed,
               "the sample profile has 607 zero bytes at offset 11, where its content should be");
  expect_cause(inspect_bytes(replaced(fixture("samples/a.afdo"), "\n", "\r\n")),
               SampleReason::LineEndsConverted,
               "the sample profile was handled as text: a carriage return was put before each line "
               "feed");
  const File packed = extbinary({.compress = true});
  expect_cause(
      inspect_bytes(packed.patched({range_of(packed, sample::Section::Names).offset, 1}, 3)),
      SampleReason::SectionCorrupt,
      "the compressed names section of this sample profile is damaged: it does not inflate to its "
      "declared length");
}

TEST(SampleFaults, ALineOfTextIsNamed) {
  expect_cause(inspect_bytes("f:1:0\n 1: 1\n2: 5\n"), SampleReason::BadLine,
               "line 3 of this sample profile, \"2: 5\", has lost its indentation")
      .at_line(3);
  for (const char* const line :
       {"\t1: 1", " 1: many", " 65536: 1", " 1: 1 g", " !Other", "[a]:1:1"})
    EXPECT_EQ(reasons_of(inspect_bytes(std::string("f:1:0\n") + line)), Ids{"sample-bad-line"});
}

TEST(SampleFaults, TextInUtf16) {
  std::string wide = "\xff\xfe";
  for (const char c : kText) wide += {c, '\0'};
  expect_cause(inspect_bytes(wide), SampleReason::Utf16,
               "the sample profile was saved as UTF-16 text, as `>` does in Windows PowerShell");
}

TEST(SampleLimits, DepthFromBothSides) {
  const std::string deepest = nested_text(limits::kInlineDepth);
  EXPECT_EQ(as_sample_text({merge_samples({deepest})}), deepest);
  expect_cause(inspect_bytes(nested_text(limits::kInlineDepth + 1)), SampleReason::TooDeep,
               "calls are nested more deeply than the limit of 1000 levels");
}

TEST(SampleLimits, CallersOfAContextFromBothSides) {
  const auto with_callers = [](uint64_t callers) {
    std::string text = "[";
    for (uint64_t caller = 0; caller < callers; ++caller) text += "f:1 @ ";
    return text + "f]:1:0\n 1: 1\n";
  };
  const std::string longest = with_callers(limits::kInlineDepth);
  EXPECT_EQ(as_sample_text({merge_samples({longest})}), as_sample_text({longest}));
  EXPECT_TRUE(as_sample_text({longest}).starts_with(longest));
  expect_cause(inspect_bytes(with_callers(limits::kInlineDepth + 1)), SampleReason::TooDeep,
               "calls are nested more deeply than the limit of 1000 levels");
}

TEST(SampleLimits, ASectionIsRefusedByTheSizeThatItDeclares) {
  const auto declaring = [](uint64_t size) {
    constexpr uint64_t kPacked = 2 << 20;
    std::string section;
    append_uleb128(section, size);
    append_uleb128(section, kPacked);
    section.append(kPacked, 'x');
    // The metadata is empty, and the last.
    const File file = extbinary();
    return file.patched(table_field(6, 1), 1).patched(table_field(6, 3), section.size()).bytes +
           section;
  };
  expect_cause(inspect_bytes(declaring(limits::kInflatedSampleBytes + 1)),
               SampleReason::InflatesTooFar,
               "the sections of this sample profile inflate past the limit of 1073741824 bytes");
  EXPECT_EQ(reasons_of(inspect_bytes(declaring(limits::kInflatedSampleBytes))),
            Ids{"sample-section-corrupt"});
}

TEST(SampleReaders, EachReleaseIsToldWhatItCannotRead) {
  expect_cause(inspect_bytes(extbinary(), "13"), SampleReason::ReaderRefuses,
               "the tools of LLVM 13 cannot use this sample profile, because they do not know the "
               "layout that LLVM 14 brought")
      .advising("merge --llvm 13");
  EXPECT_EQ(reasons_of(inspect_bytes(fixture("samples/compact.afdo"), "16")), Ids{});
  EXPECT_EQ(reasons_of(inspect_bytes(fixture("samples/compact.afdo"), "17")),
            Ids{"sample-reader-refuses"});
  for (const char* const llvm : {"8", "10", "11", "13", "14", "22"}) {
    const std::string converted = merge_samples({extbinary()}, {.consumer = find_release(llvm)});
    EXPECT_EQ(reasons_of(inspect_bytes(converted, llvm)), Ids{}) << llvm;
  }
}

}  // namespace
}  // namespace proflens::testing
