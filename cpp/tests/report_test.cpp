#include "base/diagnostics/wording.hpp"
#include "base/escape.hpp"
#include "instr/report/labels.hpp"
#include "instr/report/show.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/samples.hpp"
#include "workspace/terminal_report.hpp"

namespace proflens::testing {
namespace {

std::string label_of(std::string_view bytes) {
  const Examination file = examine_bytes(bytes);
  return format_label(file.info, file.findings);
}

std::string properties_in(std::string_view bytes) {
  const Examination file = examine_bytes(bytes);
  std::string text;
  for (const auto& [label, value] : properties_of(file, totals_of(file.profile.value()))) {
    text += std::string(label) + ": " + value + "\n";
  }
  return text;
}

TEST(Escaping, LeavesPrintableTextAlone) {
  for (const char* text :
       {"", "a.c;f(int&)", "C:\\src\\a.c", "größe", "関数", "\U0001F600", "\U0010FFFF"}) {
    EXPECT_EQ(escaped(text), text);
  }
}

TEST(Escaping, DisarmsControlCharacters) {
  EXPECT_EQ(escaped("\x1b[2J\a\r\n\t\x7f"), R"(\x1b[2J\x07\x0d\x0a\x09\x7f)");
  EXPECT_EQ(escaped(std::string_view("a\0b", 3)), R"(a\x00b)");
  EXPECT_EQ(escaped("\xc2\x9b"), R"(\xc2\x9b)");
}

TEST(Escaping, DisarmsMarksThatReorderOrBreakALine) {
  for (const int last : {0x8e, 0x8f, 0xa8, 0xa9, 0xaa, 0xae}) {
    const std::string mark = {'\xe2', '\x80', static_cast<char>(last)};
    EXPECT_EQ(escaped(mark), R"(\xe2\x80\x)" + to_hex(as_bytes(mark).last(1)));
  }
  EXPECT_EQ(escaped("\xe2\x81\xa9"), R"(\xe2\x81\xa9)");
  EXPECT_EQ(escaped("\xd8\x9c"), R"(\xd8\x9c)");
}

TEST(Escaping, SpellsOutWhatIsNotUtf8) {
  EXPECT_EQ(escaped("\x9bx\xff"), R"(\x9bx\xff)");
  EXPECT_EQ(escaped("\xe2\x82"), R"(\xe2\x82)");
  EXPECT_EQ(escaped("\xe2x\x82"), R"(\xe2x\x82)");
  EXPECT_EQ(escaped("\xc0\x9b"), R"(\xc0\x9b)");
  EXPECT_EQ(escaped("\xed\xa0\x80"), R"(\xed\xa0\x80)");
  EXPECT_EQ(escaped("\xf4\x90\x80\x80"), R"(\xf4\x90\x80\x80)");
}

TEST(Labels, NameTheFormat) {
  const std::string raw = build(full_raw_profile(10)).bytes;
  EXPECT_EQ(label_of(raw.substr(0, 16)), "raw version 10");
  EXPECT_EQ(label_of(gzip(raw + build(full_raw_profile(8)).bytes)),
            "raw versions 10 and 8 in gzip");
  EXPECT_EQ(label_of(full_text_profile()), "text");
  EXPECT_EQ(label_of(""), "empty");
  EXPECT_EQ(label_of(std::string(8, '\0')), "unknown format");
  EXPECT_EQ(label_of(std::string("\1\0\0\0\xff\0\0\0", 8)), "not a profile");
  EXPECT_EQ(label_of(gzip(raw).substr(0, 10)), "gzip");
}

TEST(Labels, SpellOutSizeBuckets) {
  const std::pair<uint64_t, const char*> labels[] = {{1, "1 byte"},
                                                     {5, "5 bytes"},
                                                     {9, "9 to 15 bytes"},
                                                     {16, "16 bytes"},
                                                     {257, "257 to 511 bytes"},
                                                     {513, "513 bytes or more"}};
  for (const auto& [bucket, label] : labels) EXPECT_EQ(value_label({}, MemorySize, bucket), label);
}

TEST(Labels, ReportWhatIsPresentButNotDecoded) {
  EXPECT_TRUE(
      properties_in(build(full_raw_profile(11))).contains("GPU uniformity data: present\n"));
  EXPECT_FALSE(properties_in(build(full_raw_profile(10))).contains("GPU"));
  const std::string indexed = properties_in(build(full_indexed_profile()));
  EXPECT_TRUE(indexed.contains("GPU uniformity data: present\n")) << indexed;
  EXPECT_TRUE(indexed.contains("MemProf section: version 3, 64 bytes\n")) << indexed;
}

TEST(Terminal, GivesEachPieceOfAdviceOnce) {
  const Examination file = examine_bytes(":cs\n");
  const std::string text = collect([&](Sink& out) {
    TerminalReport report(out, false);
    report.printer().write_findings(file.findings, "a");
    report.printer().write_findings(file.findings, "b");
  });
  const std::string heading = "error[malformed]: " + message_of(file.findings.kept()[0]) + "\n";
  EXPECT_EQ(text,
            heading + "  --> a:1\n  help: correct or remove the line\n" + heading + "  --> b:1\n");
}

TEST(Terminal, ExplainsEveryCodeIn80Columns) {
  const std::string list = collect(write_code_list);
  for (const CodeEntry& code : all_codes()) {
    EXPECT_TRUE(list.contains(std::string(code.id) + "  ")) << code.id;
    const std::string text = collect([&](Sink& out) { write_explanation(code, out); });
    for (const std::string_view line :
         split_lines(std::string_view(text).substr(text.find('\n')))) {
      EXPECT_LE(line.size(), 80U) << line;
    }
  }
}

TEST(Show, WritesTextThatReadsBackTheSame) {
  const Examination file = examine_bytes(build(full_raw_profile()));
  const std::string text =
      collect([&](Sink& out) { write_show(file, {.all_functions = true, .text = true}, out); });
  EXPECT_EQ(content_of(examine_bytes(text)), content_of(file));
}

TEST(Show, ListsEquallyHotFunctionsInTheOrderOfTheFile) {
  const Examination file = examine_bytes("m\n1\n1\n5\nz\n1\n1\n5\nhot\n1\n1\n9\na\n1\n1\n5\n");
  const std::string text = collect([&](Sink& out) { write_show(file, {.topn = 3}, out); });
  EXPECT_TRUE(text.ends_with(": \n  hot, max count = 9\n  m, max count = 5\n  z, max count = 5\n"))
      << text;
}

TEST(Summary, FindsTheCountsThatHoldEachShare) {
  SummaryBuilder builder;
  builder.add(std::vector<uint64_t>{1000, 5000, 0});
  builder.add(std::vector<uint64_t>{3000, 1000});
  builder.add(std::vector<uint64_t>{kPseudoHot, 99});
  const uint32_t cutoffs[] = {900'000, 0, 500'000, 500'100};
  EXPECT_EQ(builder.finish(cutoffs),
            (Summary{2,
                     5,
                     3000,
                     5000,
                     5000,
                     10'000,
                     {{0, 0, 0}, {500'000, 5000, 1}, {500'100, 3000, 2}, {900'000, 1000, 4}}}));
}

TEST(Summary, TakesAShareOfAHugeTotalWithoutOverflow) {
  SummaryBuilder builder;
  builder.add(std::vector<uint64_t>{uint64_t{3} << 62, uint64_t{1} << 61});
  const uint32_t cutoffs[] = {850'000, 860'000};
  EXPECT_EQ(
      builder.finish(cutoffs).cutoffs,
      (std::vector<CutoffEntry>{{850'000, uint64_t{3} << 62, 1}, {860'000, uint64_t{1} << 61, 2}}));
}

TEST(Show, SaysWhatItsListingLeavesOut) {
  const Profile profile = *examine_bytes(build(full_indexed_profile())).profile;
  const Findings remarks = remarks_on_listing(profile, {.only = FunctionFilter::NeverRun});
  expect_reason(remarks, InstrReason::MemProfNotListed,
                "the file also has 64 bytes of MemProf data, which is not listed here");
  expect_reason(remarks, InstrReason::ZerosMayHaveRun,
                "these functions have no counts, but may have run: in an IR profile, one that was "
                "inlined before instrumentation has zeros too");
}

}  // namespace
}  // namespace proflens::testing
