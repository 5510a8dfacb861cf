#include "tests/support/any_kind.hpp"

#include <fstream>

namespace proflens::testing {

std::string fixture(std::string_view path) {
  std::ifstream in("e2e/fixtures/" + std::string(path), std::ios::binary);
  EXPECT_TRUE(in) << path;
  return {std::istreambuf_iterator<char>(in), {}};
}

Inspection inspect_bytes(std::string_view bytes, std::string_view llvm) {
  const std::vector<uint8_t> exact(bytes.begin(), bytes.end());
  return inspect("input.afdo", exact, {.consumer = find_release(llvm)});
}

MergeOutcome merge_any(const Inputs& inputs, const MergePlan& plan) {
  EarlierMerges none;
  Merge merge(plan, none);
  for (InputId id = 0; id < inputs.size(); ++id) {
    const std::vector<uint8_t> exact(inputs[id].bytes.begin(), inputs[id].bytes.end());
    const std::string name(1, static_cast<char>('a' + id));
    merge.add({id, name, inputs[id].weight}, exact);
  }
  MergeResult result = merge.finish({}).value();
  std::string bytes = result.account().output ? collect([&](Sink& out) { result.write(out); }) : "";
  return {std::move(result.account()), std::move(bytes)};
}

std::string merge_samples(const Inputs& inputs, const sample::MergeOptions& options) {
  MergeOutcome outcome =
      merge_any(inputs, {.options = {.consumer = options.consumer}, .for_samples = options});
  EXPECT_TRUE(outcome.account.output) << ::testing::PrintToString(outcome.reasons());
  return std::move(outcome.bytes);
}

}  // namespace proflens::testing
