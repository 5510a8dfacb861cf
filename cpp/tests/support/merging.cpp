#include "tests/support/merging.hpp"

#include <algorithm>
#include <deque>

namespace proflens::testing {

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
  for (InputId id = 0; id < inputs.size(); ++id) {
    // A copy that is gone after the call, so that AddressSanitizer sees a merger that holds on.
    const std::vector<uint8_t> exact(inputs[id].bytes.begin(), inputs[id].bytes.end());
    const std::string name = id < 26 ? std::string(1, static_cast<char>('a' + id)) : "more";
    all[id % mergers].add({id, name, inputs[id].weight, id + 1 == inputs.size()}, exact);
  }
  uint64_t recognised_runs = 0;
  for (const Merger& merger : all) recognised_runs += merger.recognised_runs();
  for (; all.size() > 1; all.pop_back()) all.front().absorb(all.back());
  Merged merged = all.front().finish();
  std::string bytes = merged.account.output ? collect([&](Sink& out) { merged.write(out); }) : "";
  return {std::move(merged.account), std::move(bytes), recognised_runs};
}

File raw_file(std::vector<Record> records, uint64_t flags, uint32_t version) {
  return build(RawProfile{.version = version, .flags = flags, .records = std::move(records)});
}

File indexed_file(std::vector<Record> records, uint64_t flags, uint32_t version) {
  return build(IndexedProfile{.version = version, .flags = flags, .records = std::move(records)});
}

}  // namespace proflens::testing
