// A merge that lies in the folder of its own inputs.
#include <gtest/gtest.h>

#include "tests/support/merging.hpp"
#include "workspace/merge.hpp"

namespace proflens::testing {
namespace {

using Found = std::set<InputId>;

std::string run(uint64_t first, uint64_t second) {
  return raw_file({{.name = "f", .counters = {first, second}}}).bytes;
}

std::string merged(uint64_t first, uint64_t second) {
  return indexed_file({{.name = "f", .counters = {first, second}}}).bytes;
}

/// The first `named` inputs are named, and the others found.
MergeResult merge_folder(const Inputs& inputs, InputId named = 0, const MergePlan& plan = {}) {
  Merge merge(plan);
  for (InputId id = 0; const Input& input : inputs) {
    merge.add({id, std::string(1, static_cast<char>('a' + id)), input.weight, false, id >= named},
              as_bytes(input.bytes));
    ++id;
  }
  return merge.finish({});
}

Found earlier_merges(const Inputs& inputs, InputId named = 0) {
  return merge_folder(inputs, named).account().earlier_merges;
}

TEST(EarlierMerges, OfTheRunsInAnyFormatAndNumber) {
  EXPECT_EQ(earlier_merges({run(1, 2), merged(1, 2)}), Found{1});
  EXPECT_EQ(
      earlier_merges({merged(4, 2), run(1, 2), run(3, 0), merged(4, 2), ":ir\nf\n1\n2\n4\n2\n"}),
      (Found{0, 3, 4}));
  EXPECT_EQ(earlier_merges({run(1, 2), merged(1, 2), merged(9, 9)}), Found{1});
  EXPECT_EQ(earlier_merges({{run(1, 2), 3}, {merged(1, 2), 3}}), Found{1});
}

TEST(EarlierMerges, OfEachRunOrOfEverything) {
  EXPECT_EQ(earlier_merges({run(1, 2), run(3, 0), merged(1, 2), merged(3, 0)}), (Found{2, 3}));
  EXPECT_EQ(earlier_merges({run(1, 2), run(3, 0), merged(1, 2), merged(3, 0), merged(4, 2)}),
            (Found{2, 3, 4}));
  EXPECT_EQ(earlier_merges({run(1, 2), merged(3, 0), merged(4, 2)}), Found{2});
  EXPECT_EQ(earlier_merges({merged(1, 2), merged(3, 0), merged(4, 2)}), Found{2});
}

TEST(EarlierMerges, AreNotWhatChanceCouldGive) {
  EXPECT_EQ(earlier_merges({merged(1, 2), merged(1, 2)}), Found{});
  EXPECT_EQ(earlier_merges({merged(1, 2), merged(1, 2)}, 1), Found{});
  EXPECT_EQ(earlier_merges({merged(1, 2), merged(2, 4), merged(3, 6)}), Found{});
  EXPECT_EQ(earlier_merges({run(5, 5), merged(1, 2)}), Found{});
  EXPECT_EQ(earlier_merges({run(2, 1), merged(1, 2)}), Found{});
  EXPECT_EQ(earlier_merges({run(1, 2), run(1, 2)}), Found{});
}

TEST(EarlierMerges, AreNeverNamed) {
  EXPECT_EQ(earlier_merges({merged(1, 2), run(1, 2)}, 1), Found{});
}

TEST(EarlierMerges, OfSampleProfiles) {
  const Inputs parts = {"f:10:1\n 1: 10\n", "f:3:1\n 1: 3\ng:7:1\n 1: 7\n"};
  EXPECT_EQ(earlier_merges({parts[0], parts[1], "f:13:2\n 1: 13\ng:7:1\n 1: 7\n"}), Found{2});
  EXPECT_EQ(earlier_merges({parts[0], parts[1], parts[0]}), Found{});
}

TEST(EarlierMerges, AreLeftOutOfTheSecondTry) {
  MergeResult result = merge_folder({run(1, 2), merged(1, 2)}, 0, {.earlier_merges = {1}});
  EXPECT_EQ(collect([&](Sink& out) { result.write(out); }), run_merge({run(1, 2)}).bytes);
  EXPECT_EQ(result.account().input(1).outcome->status, InputStatus::Repeated);
  EXPECT_EQ(result.account().earlier_merges, Found{});
  expect_reason(
      result.account().findings, InstrReason::EarlierMerge,
      "a merged profile, b, is not added, since the profiles beside it hold all its counts");
}

}  // namespace
}  // namespace proflens::testing
