#include "tests/support/merging.hpp"

#include <algorithm>
#include <deque>
#include <numeric>
#include <random>

namespace proflens::testing {
namespace {

void add(const Inputs& inputs, InputId id, Merger& merger) {
  // A copy that is gone after the call, so that AddressSanitizer sees a merger that holds on.
  const std::vector<uint8_t> exact(inputs[id].bytes.begin(), inputs[id].bytes.end());
  const std::string name = id < 26 ? std::string(1, static_cast<char>('a' + id)) : "more";
  merger.add({id, name, inputs[id].weight, id + 1 == inputs.size()}, exact);
}

MergeOutcome finish(Merger& merger, uint64_t recognised_runs, const Threads& threads) {
  Merged merged = merger.finish();
  std::string bytes =
      merged.account.output ? collect([&](Sink& out) { merged.write(out, threads); }) : "";
  return {std::move(merged.account), std::move(bytes), recognised_runs};
}

}  // namespace

Profile MergeOutcome::profile(Where where) const {
  const ::testing::ScopedTrace trace(where.file_name(), static_cast<int>(where.line()), "here");
  EXPECT_TRUE(account.output) << "the merge failed";
  Examination file = examine_bytes(bytes);
  EXPECT_FALSE(file.findings.reaches(Severity::Error)) << "the output cannot be read";
  Profile read = file.profile ? *std::move(file.profile) : Profile();
  std::ranges::stable_sort(read.functions, {}, [&](const Function& f) { return read.name_of(f); });
  return read;
}

std::string MergeOutcome::content(const Ids& expected, Where where) const {
  const ::testing::ScopedTrace trace(where.file_name(), static_cast<int>(where.line()), "here");
  EXPECT_EQ(reasons(), expected);
  return dump(profile(where));
}

uint32_t MergeOutcome::version() const {
  return bytes.starts_with("\xfflprofi\x81") ? load<uint32_t>(as_bytes(bytes).data() + 8) : 0;
}

MergeOutcome run_merge(const Inputs& inputs, const MergeOptions& options, size_t mergers) {
  EXPECT_TRUE(check_options(options));
  std::deque<Merger> all;
  for (size_t i = 0; i < mergers; ++i) all.emplace_back(options);
  for (InputId id = 0; id < inputs.size(); ++id) add(inputs, id, all[id % mergers]);
  uint64_t recognised_runs = 0;
  for (const Merger& merger : all) recognised_runs += merger.recognised_runs();
  for (; all.size() > 1; all.pop_back()) all.front().absorb(all.back());
  return finish(all.front(), recognised_runs, kOneThread);
}

MergeOutcome run_shared_merge(const Inputs& inputs, const MergeOptions& options,
                              const Threads& threads, uint32_t seed) {
  std::vector<InputId> order(inputs.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, std::mt19937(seed));
  Merger merger(options, threads);
  threads.share(order.size(), [&](size_t index, size_t) { add(inputs, order[index], merger); }, {});
  return finish(merger, merger.recognised_runs(), threads);
}

File raw_file(std::vector<Record> records, uint64_t flags, uint32_t version) {
  return build(RawProfile{.version = version, .flags = flags, .records = std::move(records)});
}

File indexed_file(std::vector<Record> records, uint64_t flags, uint32_t version) {
  return build(IndexedProfile{.version = version, .flags = flags, .records = std::move(records)});
}

}  // namespace proflens::testing
