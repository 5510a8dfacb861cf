#include "workspace/cross_check.hpp"

#include "tests/support/programs.hpp"

namespace proflens::testing {
namespace {

/// Files are named by their places: "0", "1" and so on.
Findings together(const std::vector<std::string>& files) {
  CrossCheck check;
  for (size_t i = 0; i < files.size(); ++i)
    check.add(examine(std::to_string(i), as_bytes(files[i])), as_bytes(files[i]));
  return check.finish();
}

RawProfile usual() {
  return {.flags = flags::kIr, .records = numbered_functions(2), .binary_ids = {"\x01\x02"}};
}

Findings among_many(const RawProfile& odd, size_t files = 200) {
  std::vector<std::string> all(files, build(usual()).bytes);
  all[1] = build(odd).bytes;
  return together(all);
}

TEST(CrossCheck, FindsNothingInRunsOfOneProgram) {
  EXPECT_EQ(reasons_of(among_many(usual())), Ids{});
}

TEST(CrossCheck, TheOddOneOutByVersionIsReportedOnce) {
  RawProfile odd = usual();
  odd.version = 8;
  odd.binary_ids = {"\x03"};
  const Findings findings = among_many(odd);
  EXPECT_EQ(reasons_of(findings), Ids{"odd-version"});
  expect_reason(findings, InstrReason::OddVersion,
                "199 of 200 raw files have version 10, but version 8 is in 1 file: 1");
  EXPECT_EQ(reasons_of(among_many(odd, 4)), Ids{"two-raw-versions"})
      << "among so few, none is the exception";
}

TEST(CrossCheck, TheOddOneOutByBinaryId) {
  RawProfile odd = usual();
  odd.binary_ids = {"\x03"};
  expect_reason(among_many(odd), InstrReason::OddBinaryId,
                "199 of 200 raw files come from one build, with the binary id 0102, but another, "
                "03, wrote 1 file: 1");
}

TEST(CrossCheck, TheOddOneOutByKindHidesItsSymptoms) {
  RawProfile odd = usual();
  odd.flags = 0;
  odd.records[0].hash = 24;
  odd.binary_ids = {"\x03"};
  const Findings findings = among_many(odd);
  EXPECT_EQ(reasons_of(findings), Ids{"mixed-kinds"});
  expect_reason(findings, InstrReason::MixedKinds,
                "the counters mean different things: front-end instrumentation in \"1\" does not "
                "go with IR instrumentation in \"0\"; the odd ones out are 1");
}

TEST(CrossCheck, NamesFunctionsThatDifferAndSumsThatOverflow) {
  EXPECT_EQ(reasons_of(together({"f\n1\n1\n5\n", "f\n2\n1\n5\n"})), Ids{"hash-mismatch"});
  EXPECT_EQ(reasons_of(together({"f\n1\n1\n5\n", "f\n1\n2\n5\n6\n"})), Ids{"records-differ"});
  const std::string half = "f\n1\n1\n10000000000000000000\n";
  EXPECT_EQ(reasons_of(together({half, half})), Ids{"counter-overflow"});
  EXPECT_EQ(reasons_of(together({half, "f\n1\n1\n18446744073709551613\n"})), Ids{})
      << "the file itself has that warning";
}

}  // namespace
}  // namespace proflens::testing
