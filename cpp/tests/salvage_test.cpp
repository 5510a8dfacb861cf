#include <random>

#include "base/diagnostics/wording.hpp"
#include "tests/support/merging.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/samples.hpp"

namespace proflens::testing {
namespace {

using Lines = std::vector<std::string>;

MergeOptions salvaging() { return {.failure_mode = FailureMode::All, .salvage = true}; }

/// With names lent by the original, as a sibling run would lend them.
Lines salvaged_with_names(std::string_view bytes, std::string_view original) {
  Examination file = examine_bytes(bytes);
  if (file.salvage) file.salvage->take_names_from(examine_bytes(original).profile->names);
  return salvaged_lines(std::move(file));
}

TEST(Salvage, KeepsEachRawFunctionWhoseCountersAreWhole) {
  for (const uint32_t version : {4, 8, 10, 11}) {
    const File whole = build(numbered_program(4, 0, version));
    const Lines all = lines_of(whole);
    for (uint64_t size = 1; size < whole.size(); ++size) {
      Lines expected;
      for (size_t i = 0; i < all.size(); ++i) {
        if (whole.at("f" + std::to_string(i) + ".counters").end() <= size)
          expected.push_back(all[i]);
      }
      ASSERT_EQ(salvaged_with_names(whole.cut(size), whole), expected)
          << version << " cut at " << size;
    }
  }
}

TEST(Salvage, SaysWhatItCouldRecover) {
  const File whole = build(numbered_program(30));
  const auto prospect = [&](uint64_t size) {
    Findings findings;
    findings.add(examine_bytes(whole.cut(size)).salvage->prospect());
    return findings;
  };
  expect_reason(
      prospect(whole.at("f7.counters").offset), InstrReason::Salvageable,
      "salvage can recover 0 functions, and 7 more with names from another run; 23 would be lost")
      .advising("--names-from");
  const uint64_t first_block =
      name_block({"f0", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9"}, true).size();
  expect_reason(
      prospect(whole.at("names").offset + first_block), InstrReason::Salvageable,
      "salvage can recover 10 functions, and 20 more with names from another run; 0 would be lost");
}

TEST(Salvage, KeepsWholeValueBlocksAndTheShapeOfTheRest) {
  const File whole = build(full_raw_profile(10));
  const MergeOutcome merged = run_merge({whole.cut(whole.size() - 8)}, salvaging());
  EXPECT_EQ(merged.content(),
            "secret_callee 0x1 [5 0] sizes (8:3)\nsecret_caller 0x2 [7] bitmap 0102ff calls ()() "
            "vtables ()\n");
  EXPECT_EQ(merged.input(0).status, InputStatus::Salvaged);
  EXPECT_FALSE(merged.input(0).findings.reaches(Severity::Error));
  expect_reason(merged.input(0).findings, InstrReason::Salvaged,
                "the file was salvaged: 2 functions recovered, 1 of them without their value data "
                "or bitmap, and 0 lost");
}

TEST(Salvage, TakesNamesFromASiblingInAnyOrderAndOnAnyThread) {
  const File cut_run = build(numbered_program(3, 1));
  const std::string cut = cut_run.cut(cut_run.at("f2.counters").offset);
  const File sibling = build(numbered_program(3, 2));
  const MergeOutcome first = run_merge({{cut, 2}, sibling}, salvaging());
  EXPECT_EQ(first.content({"version-in-doubt"}),
            "f0 0xabcdef012345600 [3 4021 30]\nf1 0xabcdef012345601 [6 4021 30]\nf2 "
            "0xabcdef012345602 [3 2007 10]\n");
  for (const size_t mergers : {1, 2}) {
    EXPECT_EQ(run_merge({sibling, {cut, 2}}, salvaging(), mergers).bytes, first.bytes);
    EXPECT_EQ(run_merge({{cut, 2}, sibling}, salvaging(), mergers).bytes, first.bytes);
  }
}

TEST(Salvage, BorrowsNamesWithoutCounts) {
  const File whole = build(numbered_program(3));
  Merger merger(salvaging());
  merger.add({0, "cut"}, as_bytes(whole.cut(whole.at("f1.counters").offset)));
  EXPECT_TRUE(merger.lacks_names());
  EXPECT_EQ(merger.borrow_names(as_bytes("not a profile")).error().code(), Code::NotAProfile);
  EXPECT_TRUE(merger.borrow_names(as_bytes(build(numbered_program(3, 5)))));
  EXPECT_FALSE(merger.lacks_names());
  EXPECT_EQ(dump(merger.finish().profile), lines_of(whole)[0] + "\n");
}

TEST(Salvage, RejectsAFileWhoseFunctionsAllLackNames) {
  const File whole = build(numbered_program(3));
  const MergeOutcome merged = run_merge({whole.cut(whole.at("names").offset)}, salvaging());
  EXPECT_EQ(merged.input(0).status, InputStatus::Rejected);
  EXPECT_TRUE(merged.bytes.empty());
  expect_reason(merged.input(0).findings, InstrReason::NothingSalvaged,
                "nothing could be salvaged: 3 functions have whole counters but no name");
}

TEST(Salvage, IsNeverDoneUnasked) {
  const File whole = build(numbered_program(30));
  const MergeOutcome merged = run_merge({whole.cut(whole.size() - 20), raw_file({{"g"}}, 0)},
                                        {.failure_mode = FailureMode::All});
  EXPECT_EQ(merged.content({"inputs-left-out"}), "g 0x1 [1]\n");
  EXPECT_EQ(reasons_of(merged.input(0).findings), (Ids{"truncated", "salvageable"}));
}

TEST(Salvage, TakesNoZeroedCounterForACountOfZero) {
  const File whole = build(numbered_program(200));
  const Lines all = lines_of(whole);
  for (const ByteRange hole : {ByteRange{14336, whole.size() - 14336}, {12288, 2048}}) {
    Lines expected;
    for (size_t i = 0; i < all.size(); ++i) {
      const std::string name = "f" + std::to_string(i);
      // The zeros that end the record before a hole cannot be told from the hole.
      if (!whole.at(name + ".counters").overlaps(hole) &&
          !whole.at(name + ".record").overlaps({hole.offset - 1, hole.length + 1}))
        expected.push_back(all[i]);
    }
    ASSERT_GT(expected.size(), 20U);
    EXPECT_EQ(
        salvaged_with_names(
            std::string(whole.bytes).replace(hole.offset, hole.length, hole.length, '\0'), whole),
        expected);
  }
}

TEST(Salvage, GetsNamesOutOfADamagedBlockAndFindsTheNext) {
  const File whole = build(numbered_program(30));
  const ByteRange names = whole.at("names");
  const Lines all = lines_of(whole);
  EXPECT_EQ(salvaged_lines(examine_bytes(whole.patched({names.end() - 1, 1}, 0))), all)
      << "only the checksum is wrong";
  EXPECT_EQ(salvaged_lines(examine_bytes(whole.patched({names.offset + 1, 1}, 0xff))),
            Lines(all.begin() + 10, all.end()));
}

TEST(Salvage, LeavesOutACounterTooLargeToBeReal) {
  const File file = build(RawProfile{.records = {{"f", 1, {uint64_t{1} << 60}}, {"g", 1, {4}}}});
  EXPECT_EQ(salvaged_lines(examine_bytes(file)), Lines{"g 0x1 [4]"});
}

TEST(Salvage, TrustsNoCounterAfterBytesWereAddedOrRemoved) {
  const File whole = build(numbered_program(30));
  const uint64_t at = whole.at("f3.counters").offset;
  for (const std::string& bytes : {std::string(whole.bytes).erase(at, 8),
                                   std::string(whole.bytes).insert(at, "\1\0\0\0\0\0\0\0", 8)}) {
    EXPECT_EQ(salvaged_with_names(bytes, whole), Lines{});
  }
}

TEST(Salvage, ReadsTheWholeRecordsOfAnIndexedFile) {
  for (const uint32_t version : {1, 4, 12, 14}) {
    const File whole =
        build(IndexedProfile{.version = version, .records = numbered_functions(3), .summary = {3}});
    const Lines all = lines_of(whole);
    const uint64_t item_size = whole.at("f1.NameRef").offset - whole.at("f0.NameRef").offset;
    for (uint64_t size = 1; size < whole.size(); ++size) {
      const uint64_t items =
          std::min<uint64_t>(3, (size - std::min(size, whole.at("f0.NameRef").offset)) / item_size);
      Examination file = examine_bytes(whole.cut(size));
      if (items > 0 && version >= 4) EXPECT_EQ(file.salvage->lost, 3 - items);
      ASSERT_EQ(salvaged_lines(std::move(file)),
                Lines(all.begin(), all.begin() + static_cast<long>(items)))
          << size;
    }
    EXPECT_EQ(salvaged_lines(examine_bytes(whole.with("f1.KeyLength", 9999))), Lines{all[2]})
        << "nothing shows where the one before it ends";
  }
}

TEST(Salvage, ReadsTheGoodRecordsOfATextFile) {
  const Lines good{"f 0x1 [5]", "h 0x3 [7]"};
  const auto around = [](const std::string& bad) {
    return examine_bytes("f\n1\n1\n5\n" + bad + "h\n3\n1\n7\n");
  };
  EXPECT_EQ(salvaged_lines(around("g\n2\n0\n")), good);
  // What follows the faulty line would parse as a function named "1,000", or "callee:x".
  EXPECT_EQ(salvaged_lines(around("g\n2\n4\n1,000\n9\n1\n8\n")), good);
  EXPECT_EQ(salvaged_lines(around("g\n2\n1\n6\n1\n0\n2\n2\ncallee:x\nother:4\n1\n1\n1\n")), good);
  EXPECT_EQ(around("g\n2\n0\n").salvage->lost, 1U);
  // A count is missing, so the fault shows at the next name.
  EXPECT_EQ(salvaged_lines(examine_bytes("g\n# Func Hash:\n2\n2\n6\n\nh\n# Func Hash:\n3\n1\n7\n")),
            Lines{good[1]});
  EXPECT_EQ(salvaged_lines(examine_bytes("f\n1\n1\n5\ng\n2\n0\nh\n3\n1\n7")), good)
      << "no last line feed";
}

TEST(Salvage, ReadsWhatACutGzipStreamGives) {
  const File whole = numbered_indexed(300);
  const std::string packed = gzip(whole);
  const Lines all = lines_of(whole);
  const Lines found = salvaged_lines(examine_bytes(packed.substr(0, packed.size() / 2)));
  EXPECT_GT(found.size(), 50U);
  EXPECT_EQ(found, Lines(all.begin(), all.begin() + static_cast<long>(found.size())));
}

TEST(Salvage, NeverInventsACountWhateverIsCutOrZeroed) {
  std::mt19937_64 random(4);
  std::string text;
  for (const Record& record : numbered_functions(150))
    text += record.name + "\n1\n2\n123456\n654321\n\n";
  uint64_t salvaged = 0;
  for (const std::string& whole :
       {build(numbered_program(80)).bytes, build(numbered_program(80, 0, 7)).bytes,
        numbered_indexed(80).bytes, text}) {
    const Lines all = lines_of(whole);
    for (int round = 0; round < 60; ++round) {
      std::string bytes = whole.substr(0, round % 3 == 0 ? random() % whole.size() : whole.size());
      if (round % 3 != 0) {
        const uint64_t from = random() % (bytes.size() / 512 + 1) * 512;
        const uint64_t length = std::min<uint64_t>(
            bytes.size() - from, round % 3 == 1 ? UINT64_MAX : 512 * (4 + random() % 4));
        bytes.replace(from, length, length, '\0');
      }
      for (const std::string& line : salvaged_with_names(bytes, whole)) {
        ASSERT_NE(std::ranges::find(all, line), all.end()) << line << " in round " << round;
        ++salvaged;
      }
    }
  }
  EXPECT_GT(salvaged, 2000U);
}

}  // namespace
}  // namespace proflens::testing
