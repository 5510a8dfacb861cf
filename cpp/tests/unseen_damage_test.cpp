#include <fmt/format.h>

#include "tests/support/damage.hpp"
#include "tests/support/merging.hpp"
#include "tests/support/programs.hpp"

namespace proflens::testing {
namespace {

// Damage after which a file still parses.

TEST(ZerosInText, AreNeverPartOfACommentOrAName) {
  const std::string whole = commented_text(12);
  const std::vector<std::string> truth = lines_of(whole);
  for (const uint64_t length : {1, 64, 512}) {
    for (size_t start = whole.find("f0"); start + length < whole.size(); start += 3) {
      const std::string bytes = zeroed(whole, start, length);
      EXPECT_EQ(reasons_of(examine_bytes(bytes)),
                Ids{length == 1 ? "zero-byte-in-text" : "zeroed-range"})
          << start;
      for (const std::string& line : salvaged_lines(examine_bytes(bytes)))
        EXPECT_EQ(std::ranges::count(truth, line), 1) << start << " " << line;
    }
  }
  expect_reason(examine_bytes(zeroed(whole, whole.find("Func"), 2)), InstrReason::ZeroByteInText,
                "a text profile cannot have zero bytes: line 4 has 2");
}

TEST(TextWithoutALastLineFeed, IsAWarningIfAToolWroteIt) {
  const std::string whole = commented_text(2);
  const std::string cut = whole.substr(0, whole.size() - 3);
  expect_cause(examine_bytes(cut), InstrReason::LastLineUnfinished,
               "the file may be cut short: a tool wrote it, but its last line has no line feed, so "
               "that line's number may lack digits")
      .with_severity(Severity::Warning);
  EXPECT_EQ(reasons_of(run_merge({cut}).input(0).findings), Ids{"last-line-unfinished"});
  EXPECT_EQ(reasons_of(examine_bytes("f\n1\n1\n5")), Ids{});
}

TEST(TextThatEndsInAHeading, IsAWarning) {
  const std::string whole = commented_text(2);
  for (const char* end : {"# Num ", "# Num Value Kinds:\n", "# Num Bit"}) {
    expect_cause(
        examine_bytes(whole + end), InstrReason::EndsInHeading,
        "the file is probably cut short: it ends in a comment that a tool writes before more data");
  }
  EXPECT_EQ(reasons_of(examine_bytes(whole + "# Checked in by the nightly job\n")), Ids{});
}

TEST(IndexedFile, MustAgreeWithItsSummary) {
  const Record large{"f", 1, std::vector<uint64_t>(300, 1000)};
  const std::string whole = run_merge({raw_file({large, {"g"}})}).bytes;
  const size_t counters = whole.find("\xe8\x03", whole.find("f\1"));
  std::string flipped = whole;
  flipped[counters] ^= 1;
  expect_cause(examine_bytes(flipped), InstrReason::SummaryDiffers,
               "the records do not match the file's own summary: it gives 300001 for the total "
               "count, and they give 300002");
  const std::string lost = zeroed(whole, counters + 8, 1024);
  expect_cause(
      examine_bytes(lost), InstrReason::ZeroedCounters,
      fmt::format("part of the file was probably never stored: the counts add up to less than its "
                  "summary says, and 1030 zero bytes stand among the records from offset {}",
                  counters + 2));
  EXPECT_EQ(salvaged_lines(examine_bytes(lost)), std::vector<std::string>{"g 0x1 [1]"});
}

TEST(AppendedProfile, ThatIsZeroedIsAWarning) {
  const std::string run = build(numbered_program(3)).bytes;
  const std::string lost(run.size(), '\0');
  for (const std::string& bytes : {run + lost, run + lost + build(numbered_program(2)).bytes}) {
    expect_reason(run_merge({bytes}).input(0).findings, InstrReason::ZerosAfterProfile,
                  fmt::format("a further profile was probably never stored: profile 1 is whole, "
                              "and is followed by {0} zero bytes from offset {0}",
                              run.size()))
        .with_severity(Severity::Warning);
  }
}

}  // namespace
}  // namespace proflens::testing
