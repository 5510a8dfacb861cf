#include "base/diagnostics/limits.hpp"
#include "heap/formats/raw.hpp"
#include "heap/reasons.hpp"
#include "heap/report/show.hpp"
#include "tests/support/any_kind.hpp"
#include "tests/support/damage.hpp"
#include "tests/support/object_builder.hpp"
#include "workspace/comparison.hpp"
#include "workspace/heap_names.hpp"

namespace proflens::testing {
namespace {

/// A run of version 1 without segments, with one stack of this depth and no allocation.
std::string run_with_stack(uint64_t depth) {
  const std::string stacks = numbers(8, {1, 7, depth}) + std::string(8 * depth, '\1');
  return "\x81rforpm\xff" + numbers(8, {1, 64 + stacks.size(), 48, 56, 64, 0, 0}) + stacks;
}

json::HeapSummary summary_in(std::string_view bytes) {
  return heap::summary_json(inspect_bytes(bytes).heap.value());
}

/// The site with so many allocations, by the names that a lender has.
std::string label_of(std::string_view profile, uint64_t allocations, const std::string& lender) {
  const Inspection file = inspect_bytes(fixture(profile));
  heap::Explorer explorer(*file.heap);
  StoredFile source(lender);
  EXPECT_TRUE(lend_names("lender", source, nullptr, explorer));
  const json::SiteFigures most = explorer.sites(heap::SiteOrder::Count).row(0);
  EXPECT_EQ(most.allocations->value, allocations);
  return most.function;
}

TEST(Heap, AnAllocationCountsOnceThoughInlinedFunctionsRepeatIt) {
  const json::HeapSummary indexed = summary_in(fixture("heap/a.memprofdata"));
  EXPECT_EQ(indexed.allocations.value, 16U);
  EXPECT_EQ(indexed.total_size.value, 1024U);
  // The raw file also has the one that the C++ library makes for itself.
  const std::string raw = fixture("heap/a.memprofraw");
  EXPECT_EQ(summary_in(raw).allocations.value, 17U);
  EXPECT_EQ(summary_in(raw + raw).allocations.value, 34U);
  EXPECT_EQ(summary_in(raw + raw).sites, summary_in(raw).sites);
}

TEST(Heap, ColdSitesComeFirst) {
  const Inspection file = inspect_bytes(fixture("heap/cold.memprofdata"));
  const heap::Explorer explorer(*file.heap);
  const auto sites = explorer.sites(heap::SiteOrder::Coldness);
  EXPECT_EQ(sites.row(0).coldness, "cold");
  EXPECT_EQ(sites.row(0).mean_lifetime_ms, 450'000);
  EXPECT_EQ(sites.row(1).coldness, "not cold");
}

TEST(Heap, NamesComeFromAProgramOrAProfile) {
  const std::string program = fixture("heap/pool.elf");
  EXPECT_TRUE(label_of("heap/a.memprofraw", 12, program)
                  .starts_with("pool::buffer(unsigned long) ← pool::scratch(int) ← main"));
  EXPECT_TRUE(label_of("heap/a.memprofdata", 12, program).starts_with("pool::grab("));
  EXPECT_TRUE(label_of("heap/a.memprofdata", 12, "_ZN4poolL4grabEm:1:1\n 1: 1\n")
                  .starts_with("pool::grab(unsigned long) ← 0x"));

  const Inspection file = inspect_bytes(fixture("heap/a.memprofraw"));
  heap::Explorer explorer(*file.heap);
  StoredFile other(fixture("flow.elf"));
  Findings findings;
  findings.add(lend_names("flow", other, nullptr, explorer).error());
  findings.add(why_unnamed(explorer).value());
  expect_reason(findings, HeapReason::NoNames,
                "the files that were given for their names have that of no frame");
  expect_reason(findings, HeapReason::WrongProgram,
                "the program \"flow\" is none of those that the heap profile lists: the first of "
                "them has the build id 4aea78a825e466779bc7753a16bf4e5e3ea108bd");
}

TEST(HeapFaults, OfARawFile) {
  const File raw{fixture("heap/a.memprofraw")};
  for (size_t size = 7; size < raw.size(); size += 5)
    ASSERT_EQ(reasons_of(inspect_bytes(raw.cut(size))), Ids{"truncated"}) << size;
  expect_cause(inspect_bytes(raw.patched({8, 8}, 6)), HeapReason::UnknownVersion,
               "this MemProf data has raw version 6, and proflens reads 1 to 5");
  expect_cause(
      inspect_bytes(raw.patched({32, 8}, 8)), HeapReason::Malformed,
      "the header section of this heap profile is malformed: its offsets are not in order");
  expect_cause(inspect_bytes(raw, "21"), HeapReason::ReaderRefuses,
               "the llvm-profdata of LLVM 21 does not read version 5 of raw heap profiles");
  expect_cause(inspect_bytes(run_with_stack(limits::kStackFrames)), HeapReason::NoAllocations,
               "the heap profile holds no allocations");
  expect_cause(inspect_bytes(run_with_stack(limits::kStackFrames + 1)), HeapReason::StackTooDeep,
               "a call stack has more than the limit of 10000 frames");
}

TEST(HeapFaults, OfWhatIsAsked) {
  const Inspection heap = inspect_bytes(fixture("heap/a.memprofraw"));
  Findings findings;
  findings.add(why_incomparable(heap, heap).value());
  findings.add(why_no_heap_data(inspect_bytes("f\n1\n1\n5\n")).value());
  expect_reason(findings, HeapReason::NotCompared,
                "the file \"input.afdo\" holds only MemProf data, which proflens does not compare");
  expect_reason(findings, HeapReason::NoHeapData, "the file holds no MemProf data");
}

TEST(HeapMerge, KeepsEveryAllocationAndTheCountersInAnyOrder) {
  const Input a = fixture("heap/a.memprofdata");
  const Input b = fixture("heap/b.memprofdata");
  const Input counters = ":ir\nf\n1\n1\n5\n";
  const MergeOutcome merged = merge_any({a, b, counters});
  EXPECT_EQ(merged.reasons(), Ids{});
  EXPECT_EQ(summary_in(merged.bytes).allocations.value, 25U);
  EXPECT_EQ(inspect_bytes(merged.bytes).profile->functions.size(), 1U);
  EXPECT_EQ(merge_any({counters, b, a}).bytes, merged.bytes);
  EXPECT_EQ(merge_any({merge_any({a, b}).bytes, counters}).bytes, merged.bytes);
  EXPECT_EQ(summary_in(merge_any({a, a}).bytes).allocations.value, 32U);
  EXPECT_FALSE(inspect_bytes(merge_any({a, counters}, {{.drop_memprof = true}}).bytes).heap);
}

TEST(HeapMerge, WritesTheVersionThatEachReleaseReads) {
  for (const char* const llvm : {"16", "18", "19", "20", "22"}) {
    const std::string bytes = merge_any({fixture("heap/a.memprofdata")}, {for_llvm(llvm)}).bytes;
    EXPECT_EQ(reasons_of(inspect_bytes(bytes, llvm)), Ids{}) << llvm;
    EXPECT_EQ(summary_in(bytes).total_size.value, 1024U) << llvm;
  }
  const std::string data = fixture("heap/data-access.memprofdata");
  EXPECT_TRUE(inspect_bytes(merge_any({data}).bytes).heap->data_accesses);
  expect_reason(merge_any({data}, {for_llvm("20")}).account.findings, HeapReason::LeftOut,
                "the merged MemProf data lacks the callees of its call sites and its accesses to "
                "static data, because only LLVM 21 and later know them");
}

TEST(HeapMerge, SaysWhatItCannotDo) {
  const std::string indexed = fixture("heap/a.memprofdata");
  expect_reason(merge_any({fixture("heap/a.memprofraw")}).input(0).findings,
                HeapReason::RawNotMerged,
                "this is a raw MemProf profile, and proflens does not turn those into indexed "
                "ones: that needs the program's line tables");
  expect_reason(merge_any({indexed}, {{.text = true}}).account.findings, HeapReason::CannotWrite,
                "nothing was written: the text format cannot hold the MemProf data of an input, "
                "\"a\"");
  expect_reason(merge_any({{indexed, 2}}).account.findings, HeapReason::NotWeighted,
                "the weight of an input, \"a\", does not apply to its MemProf data");
}

}  // namespace
}  // namespace proflens::testing
