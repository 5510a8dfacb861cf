// A merge that lies in the folder of its own inputs.
#include <gtest/gtest.h>

#include "tests/support/any_kind.hpp"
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

/// The first `named` inputs are named, and the others found. They take turns at the `folders`.
MergeResult merge_folder(const Inputs& inputs, InputId named = 0, const MergePlan& plan = {},
                         InputId folders = 1) {
  Found suspects;
  for (InputId id = named; id < inputs.size(); ++id) suspects.insert(id);
  EarlierMerges earlier(suspects);
  std::optional<MergeResult> result;
  while (!result) {
    Merge merge(plan, earlier);
    for (InputId id = 0; id < inputs.size(); ++id) {
      const std::string name = std::to_string(id % folders) + "/" + std::to_string(id);
      merge.add({id, name, inputs[id].weight}, as_bytes(inputs[id].bytes));
    }
    result = merge.finish({});
  }
  return *std::move(result);
}

Found left_out_of(MergeResult result) {
  Found left_out;
  for (const InputAccount& input : result.account().inputs) {
    if (input.outcome->status == InputStatus::Repeated) left_out.insert(input.id);
  }
  return left_out;
}

Found earlier_merges(const Inputs& inputs, InputId named = 0) {
  return left_out_of(merge_folder(inputs, named));
}

TEST(EarlierMerges, OfTheRunsInAnyFormatAndNumber) {
  EXPECT_EQ(earlier_merges({run(1, 2), merged(1, 2)}), Found{1});
  EXPECT_EQ(
      earlier_merges({merged(4, 2), run(1, 2), run(3, 0), merged(4, 2), ":ir\nf\n1\n2\n4\n2\n"}),
      (Found{0, 3, 4}));
  EXPECT_EQ(earlier_merges({run(1, 2), merged(1, 2), merged(9, 9)}), Found{1});
  EXPECT_EQ(earlier_merges({{run(1, 2), 3}, merged(1, 2)}), Found{1});
}

TEST(EarlierMerges, OfEachRunOrOfEverything) {
  EXPECT_EQ(earlier_merges({run(1, 2), run(3, 0), merged(1, 2), merged(3, 0)}), (Found{2, 3}));
  EXPECT_EQ(earlier_merges({run(1, 2), run(3, 0), merged(1, 2), merged(3, 0), merged(4, 2)}),
            (Found{2, 3, 4}));
  EXPECT_EQ(earlier_merges({run(1, 2), merged(3, 0), merged(4, 2)}), Found{2});
  EXPECT_EQ(earlier_merges({merged(1, 2), merged(3, 0), merged(4, 2)}), Found{2});
}

TEST(EarlierMerges, OfSomeOfTheRuns) {
  const Inputs runs = {run(1, 0), run(2, 0), run(4, 0), run(8, 0), run(16, 0)};
  const auto is_left_out = [&](uint64_t count, InputId folders) {
    Inputs inputs = runs;
    inputs.emplace_back(merged(count, 0));
    return left_out_of(merge_folder(inputs, 0, {}, folders)) == Found{5};
  };
  EXPECT_TRUE(is_left_out(4, 1));
  EXPECT_TRUE(is_left_out(1 + 2 + 4, 1));
  EXPECT_TRUE(is_left_out(31 - 4, 1));
  EXPECT_TRUE(is_left_out(2 + 8, 2));
  EXPECT_FALSE(is_left_out(2 + 8, 1));
}

TEST(EarlierMerges, AreKnownWhicheverReleaseTheOutputIsFor) {
  const std::vector<Record> local = {{.name = "a.c:f", .counters = {3}}};
  const Inputs inputs = {raw_file(local, flags::kIr, 8), indexed_file(local, flags::kIr, 7)};
  EXPECT_EQ(left_out_of(merge_folder(inputs, 0, {for_llvm("22")})), Found{1});
}

TEST(EarlierMerges, StayIfTheyHoldMoreThanCounts) {
  const auto with_vectors = [](uint8_t bits) {
    return std::vector<Record>{{.name = "f", .counters = {2}, .bitmap = {bits}}};
  };
  const File own = raw_file(with_vectors(0x21), 0);
  EXPECT_EQ(earlier_merges({own, indexed_file(with_vectors(0x21), 0)}), Found{1});
  EXPECT_EQ(earlier_merges({own, indexed_file(with_vectors(0x12), 0)}), Found{});
  const auto with_size = [](uint64_t size) {
    return raw_file({{.name = "f", .counters = {2}, .sizes = {{{size, 2}}}}});
  };
  EXPECT_EQ(earlier_merges({with_size(4), run_merge({with_size(4)}).bytes}), Found{1});
  EXPECT_EQ(earlier_merges({with_size(4), run_merge({with_size(128)}).bytes}), Found{});
  EXPECT_EQ(earlier_merges({run(1, 2), ":ir\nf\n1\n2\n1\n2\nidle\n1\n1\n0\n"}), Found{});
  const std::string with_heap = merge_any({run(1, 2), fixture("heap/a.memprofdata")}, {}).bytes;
  EXPECT_TRUE(merge_folder({run(1, 2), with_heap}).heap);
}

TEST(EarlierMerges, AreNotWhatChanceCouldGive) {
  EXPECT_EQ(earlier_merges({merged(1, 2), merged(1, 2)}), Found{});
  EXPECT_EQ(earlier_merges({merged(1, 2), merged(1, 2)}, 1), Found{});
  EXPECT_EQ(earlier_merges({merged(1, 2), merged(2, 4), merged(3, 6)}), Found{});
  EXPECT_EQ(earlier_merges({merged(1, 2), merged(1, 2), merged(2, 4), merged(7, 1)}), Found{});
  EXPECT_EQ(earlier_merges({run(5, 5), merged(1, 2)}), Found{});
  EXPECT_EQ(earlier_merges({run(2, 1), merged(1, 2)}), Found{});
  EXPECT_EQ(earlier_merges({run(1, 2), run(1, 2)}), Found{});
}

TEST(EarlierMerges, AreNeitherNamedNorWeightedApart) {
  EXPECT_EQ(earlier_merges({run(1, 2), {merged(1, 2), 100}}), Found{});
  EXPECT_EQ(earlier_merges({{run(1, 2), 3}, {merged(1, 2), 3}}), Found{1});
  EXPECT_EQ(earlier_merges({merged(1, 2), run(1, 2)}, 1), Found{});
}

TEST(EarlierMerges, OfSampleProfiles) {
  const Inputs parts = {"f:10:1\n 1: 10\n", "f:3:1\n 1: 3\ng:7:1\n 1: 7\n"};
  EXPECT_EQ(earlier_merges({parts[0], parts[1], "f:13:2\n 1: 13\ng:7:1\n 1: 7\n"}), Found{2});
  EXPECT_EQ(
      earlier_merges({parts[0], parts[1], "f:13:2\n 1: 13\ng:7:1\n 1: 7\n", "h:5:1\n 1: 5\n"}),
      Found{2});
  EXPECT_EQ(earlier_merges({parts[0], parts[1], parts[0]}), Found{});
}

TEST(EarlierMerges, LeaveOnlyANote) {
  MergeResult result = merge_folder({run(1, 2), merged(1, 2)});
  EXPECT_EQ(collect([&](Sink& out) { result.write(out); }), run_merge({run(1, 2)}).bytes);
  EXPECT_EQ(reasons_of(result.account().findings), Ids{"earlier-merge"});
}

TEST(EarlierMerges, AreNamedWhereTheCountsCannotTell) {
  expect_reason(merge_folder({run(5, 5), merged(1, 2)}).account().findings,
                InstrReason::MergedBesideRuns,
                "a merged profile, 0/1, is added to the raw runs beside it: if it was made from "
                "some of them, those count twice");
  EXPECT_EQ(reasons_of(merge_folder({run(1, 2), merged(5, 5)}).account().findings), Ids{});
  EXPECT_EQ(reasons_of(merge_folder({merged(1, 2), run(5, 5)}, 1).account().findings), Ids{});
}

}  // namespace
}  // namespace proflens::testing
