// What holds for any inputs, tried on seeded ones.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "cli/system_threads.hpp"
#include "instr/report/account.hpp"
#include "tests/support/json.hpp"
#include "tests/support/model_merge.hpp"
#include "tests/support/random_runs.hpp"

namespace proflens::testing {
namespace {

constexpr uint32_t kSeeds = 25;

MergeOptions keeping_everything() {
  return {.consumer = &newest_release(),
          .failure_mode = FailureMode::Warn,
          .keep_vtable_symbols = true,
          .trace_reservoir_size = 4,
          .max_trace_length = 6,
          .allow_mixed = true};
}

/// One seed's inputs, and their merge in one go.
struct Trial {
  uint32_t seed;
  Inputs inputs;
  MergeOutcome merged;
};

const std::vector<Trial>& trials() {
  static const std::vector<Trial> all = [] {
    std::vector<Trial> made;
    for (uint32_t seed = 0; seed < kSeeds; ++seed) {
      const Inputs inputs = random_runs(seed);
      made.push_back({seed, inputs, run_merge(inputs, keeping_everything())});
    }
    return made;
  }();
  return all;
}

/// Compares the content first, since a difference there can be read.
void expect_same_output(const MergeOutcome& found, const MergeOutcome& expected, uint32_t seed) {
  if (found.bytes == expected.bytes && !found.bytes.empty()) return;
  ADD_FAILURE() << "the bytes differ for seed " << seed;
  EXPECT_EQ(dump(found.profile()), dump(expected.profile()));
}

TEST(MergeProperty, TheSeedsReachTheHardCases) {
  std::map<std::string_view, uint32_t> seen;
  for (const auto& [seed, inputs, merged] : trials()) {
    for (const std::string_view reason : merged.reasons()) ++seen[reason];
    seen["recognised"] += merged.recognised_runs >= 4 ? 1 : 0;
    seen["empty"] += merged.account.count(InputStatus::Empty) > 0 ? 1 : 0;
    seen["sampled"] += merged.profile().trace_stream_size > 4 ? 1 : 0;
  }
  for (const char* hard : {"recognised", "empty", "sampled", "inputs-left-out", "hash-mismatch",
                           "records-differ", "counter-overflow"}) {
    EXPECT_GE(seen[hard], 2U) << hard;
  }
}

TEST(MergeProperty, AgreesWithThePlainestModel) {
  for (const auto& [seed, inputs, merged] : trials()) {
    EXPECT_EQ(dump(merged.profile()), model_merge(inputs)) << seed;
  }
}

TEST(MergeProperty, RecognisingRunsChangesNothing) {
  for (const auto& [seed, inputs, merged] : trials()) {
    // Without a cache, and with one that is full after two programs.
    for (const uint64_t cache : {0, 2500}) {
      MergeOptions options = keeping_everything();
      options.program_cache_bytes = cache;
      const MergeOutcome plain = run_merge(inputs, options);
      EXPECT_LE(plain.recognised_runs, cache == 0 ? 0 : merged.recognised_runs);
      expect_same_output(plain, merged, seed);
      EXPECT_EQ(json::text_of(account_json(plain.account)),
                json::text_of(account_json(merged.account)))
          << seed;
    }
  }
}

TEST(MergeProperty, TheOrderOfInputsHasNoSay) {
  for (const auto& [seed, inputs, merged] : trials()) {
    Inputs shuffled = inputs;
    std::ranges::shuffle(shuffled, std::mt19937(seed));
    expect_same_output(run_merge(shuffled, keeping_everything()), merged, seed);

    // Nor on an inferred version, on text, or on what is sparse.
    const MergeOptions others = {.text = seed % 2 == 0,
                                 .failure_mode = FailureMode::All,
                                 .sparse = seed % 3 == 0,
                                 .allow_mixed = true};
    expect_same_output(run_merge(shuffled, others), run_merge(inputs, others), seed);
  }
}

TEST(MergeProperty, TheNumberOfThreadsHasNoSayEvenInTheAccount) {
  for (const auto& [seed, inputs, merged] : trials()) {
    for (const MergeOutcome& other :
         {run_merge(inputs, keeping_everything(), 2 + seed % 12),
          run_shared_merge(inputs, keeping_everything(), kOneThread, seed),
          run_shared_merge(inputs, keeping_everything(), cli::SystemThreads(2 + seed % 3), seed)}) {
      expect_same_output(other, merged, seed);
      EXPECT_EQ(json::text_of(account_json(other.account)),
                json::text_of(account_json(merged.account)))
          << seed;
    }
  }
}

TEST(MergeProperty, StagesGiveTheBytesOfOneMerge) {
  for (const auto& [seed, inputs, merged] : trials()) {
    // A stage without the bitmaps of LLVM 18 cannot know that they hold the version back.
    MergeOptions stage = keeping_everything();
    stage.consumer = &releases_writing(Format::Indexed, merged.version()).back();
    // A stage chooses between records that cannot be added by its own share of the counts.
    MergeOptions options = stage;
    options.no_function = "^(none";
    for (const DroppedRecord& dropped : merged.account.dropped_records.first)
      options.no_function += "|" + dropped.function;
    options.no_function += ")$";
    std::mt19937 random(seed);
    Inputs unmerged = inputs;
    while (unmerged.size() > 3) {
      std::ranges::shuffle(unmerged, random);
      const auto taken = unmerged.end() - 2 - static_cast<int>(random() % 3);
      const MergeOutcome partial = run_merge({taken, unmerged.end()}, stage);
      unmerged.erase(taken, unmerged.end());
      unmerged.emplace_back(partial.bytes);
    }
    expect_same_output(run_merge(unmerged, options), run_merge(inputs, options), seed);
  }
}

TEST(MergeProperty, AWeightCountsAsThatManyCopies) {
  for (const auto& [seed, inputs, merged] : trials()) {
    Inputs copies;
    for (const Input& input : inputs) {
      const uint64_t times = input.weight < 10 ? input.weight : 2;
      copies.insert(copies.end(), times, Input(input.bytes, input.weight / times));
    }
    // Not the bytes: a weighted trace stays one trace.
    EXPECT_EQ(dump(run_merge(copies, keeping_everything()).profile()), dump(merged.profile()))
        << seed;
  }
}

TEST(MergeProperty, EveryIndexedVersionKeepsWhatItCanHold) {
  for (const auto& [seed, inputs, merged] : trials()) {
    for (uint32_t version = 4 + seed % 3; version <= merged.version(); version += 3) {
      MergeOptions options = keeping_everything();
      options.consumer = &releases_writing(Format::Indexed, version).back();
      const MergeOutcome converted = run_merge({merged.bytes}, options);
      const Profile read = converted.profile();
      const Profile whole = merged.profile();
      EXPECT_EQ(converted.version(), version);
      EXPECT_EQ(dump(read), model_merge({merged.bytes}, version)) << seed << " " << version;
      EXPECT_EQ(read.binary_ids, version >= 9 ? whole.binary_ids : std::vector<std::string>());
      EXPECT_EQ(read.traces, version >= 10 ? whole.traces : std::vector<TemporalTrace>());
      expect_same_output(run_merge({converted.bytes}, options), converted, seed);
      if (version >= 12) {
        expect_same_output(run_merge({converted.bytes}, keeping_everything()), merged, seed);
      }
    }
  }
}

TEST(MergeProperty, TextKeepsAllButBinaryIds) {
  MergeOptions as_text = keeping_everything();
  as_text.text = true;
  for (const auto& [seed, inputs, merged] : trials()) {
    const MergeOutcome text = run_merge(inputs, as_text);
    const Profile back = run_merge({text.bytes}, keeping_everything()).profile();
    const Profile whole = merged.profile();
    EXPECT_EQ(dump(back), dump(whole)) << seed;
    EXPECT_EQ(std::tie(back.flags, back.traces, back.trace_stream_size),
              std::tie(whole.flags, whole.traces, whole.trace_stream_size));
    expect_same_output(run_merge({text.bytes}, as_text), text, seed);
  }
}

}  // namespace
}  // namespace proflens::testing
