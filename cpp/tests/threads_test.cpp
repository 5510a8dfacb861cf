// Threads change no byte and no diagnostic, in inputs that are large enough to be shared out.
#include <gtest/gtest.h>

#include <atomic>
#include <new>
#include <numeric>

#include "cli/system_threads.hpp"
#include "instr/formats/name_reader.hpp"
#include "tests/support/merging.hpp"
#include "tests/support/model_merge.hpp"

namespace proflens::testing {
namespace {

using cli::SystemThreads;
using Names = std::vector<std::string>;

Names numbered_names(size_t count, const std::string& stem) {
  Names names;
  while (names.size() < count) names.push_back(stem + std::to_string(names.size()));
  return names;
}

/// Many rows of small blocks, with one block among them that is larger than a row.
std::vector<Names> many_blocks() {
  std::vector<Names> blocks(1500);
  for (size_t block = 0; block < blocks.size(); ++block) {
    blocks[block] = numbered_names(3, "block" + std::to_string(block) + "_");
  }
  blocks[700] = numbered_names(9000, std::string(30, 'x'));
  return blocks;
}

std::vector<std::string> packed(const std::vector<Names>& blocks) {
  std::vector<std::string> bytes;
  bytes.reserve(blocks.size());
  for (const Names& names : blocks) bytes.push_back(name_block(names, bytes.size() % 4 == 0));
  return bytes;
}

std::string joined(const std::vector<std::string>& blocks) {
  std::string section;
  for (const std::string& block : blocks) section += block;
  return section;
}

File run_of(const std::vector<Names>& blocks, std::string names_section, uint64_t run) {
  RawProfile profile{.flags = flags::kIr, .names_section = std::move(names_section)};
  for (const Names& names : blocks) {
    for (const std::string& name : names) {
      const uint64_t number = profile.records.size() + 1;
      Record& record = profile.records.emplace_back(
          Record{.name = name, .counters = {number * run, run}, .address = 16 * number});
      if (number % 5 == 0) record.calls = {{{16 * (1 + run % 2), run}}};
    }
  }
  return build(profile);
}

TEST(SystemThreads, WorkOnEachItemOnceAndTakeTurnsInOrder) {
  std::vector<std::atomic<size_t>> worker_of(500);
  std::vector<size_t> turns;
  SystemThreads(4).share(
      worker_of.size(), [&](size_t item, size_t thread) { worker_of[item] += thread + 1; },
      [&](size_t item, size_t thread) {
        EXPECT_LT(thread, 4U);
        EXPECT_EQ(worker_of[item], thread + 1);
        turns.push_back(item);
      });
  std::vector<size_t> in_order(worker_of.size());
  std::iota(in_order.begin(), in_order.end(), 0);
  EXPECT_EQ(turns, in_order);
}

TEST(SystemThreads, WorkSideBySide) {
  std::atomic<bool> has_arrived = false;
  SystemThreads(2).both([&] { has_arrived.wait(false); },
                        [&] {
                          has_arrived = true;
                          has_arrived.notify_one();
                        });
  EXPECT_TRUE(has_arrived);
}

TEST(SystemThreads, PassOnWhatAStepThrowsAndLeaveNoneWaitingForItsTurn) {
  const auto fails = [](size_t item, size_t) {
    if (item == 40) throw std::bad_alloc();
  };
  size_t turns = 0;
  EXPECT_THROW(SystemThreads(4).share(500, fails, [&](size_t, size_t) { ++turns; }),
               std::bad_alloc);
  EXPECT_LE(turns, 40U);
  EXPECT_THROW(SystemThreads(4).share(500, [](size_t, size_t) {}, fails), std::bad_alloc);
}

TEST(Threads, MergeLargeRunsAsTheModelDoes) {
  std::vector<Names> blocks = many_blocks();
  Inputs inputs;
  for (uint64_t run = 1; run <= 5; ++run) {
    // Another program, most of whose blocks of names are remembered.
    if (run == 4) blocks[300] = {"new"};
    inputs.emplace_back(run_of(blocks, joined(packed(blocks)), run));
  }
  const MergeOutcome alone = run_merge(inputs);
  EXPECT_TRUE(dump(alone.profile()) == model_merge(inputs));
  for (const size_t count : {2, 5}) {
    EXPECT_TRUE(run_shared_merge(inputs, {}, SystemThreads(count)).bytes == alone.bytes) << count;
  }
}

TEST(Threads, NameTheFirstBadBlockOfNames) {
  const auto fault_in = [](const std::vector<std::string>& blocks) {
    const std::string section = joined(blocks);
    NameTable table;
    const SystemThreads threads(4);
    const Cursor cursor(as_bytes(section), {0, section.size()});
    const Diagnostic found = NameReader(table, threads).read(cursor, Section::Names).error();
    return std::pair(found.reason, std::get<uint64_t>(found.find_fact("block")->value));
  };
  std::vector<Names> names = many_blocks();
  std::vector<std::string> blocks = packed(names);
  blocks.back().pop_back();
  EXPECT_EQ(fault_in(blocks), std::pair(InstrReason::NameBlockOverrun, uint64_t{1500}));
  blocks[1200].back() ^= 1;
  EXPECT_EQ(fault_in(blocks), std::pair(InstrReason::NameBlockCorrupt, uint64_t{1201}));
  names[700][8500].clear();
  blocks[700] = name_block(names[700], true);
  EXPECT_EQ(fault_in(blocks), std::pair(InstrReason::EmptyFunctionName, uint64_t{701}));
  blocks[5] = name_block({"", "f"}, false);
  EXPECT_EQ(fault_in(blocks), std::pair(InstrReason::EmptyFunctionName, uint64_t{6}));
}

}  // namespace
}  // namespace proflens::testing
