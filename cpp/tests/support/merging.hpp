#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "instr/merge/merger.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/indexed_builder.hpp"
#include "tests/support/raw_builder.hpp"

namespace proflens::testing {

/// Inputs are named by their places: "a", "b" and so on.
struct Input {
  Input(std::string_view content, uint64_t factor = 1) : bytes(content), weight(factor) {}
  Input(const char* content) : bytes(content) {}
  Input(const File& file) : bytes(file.bytes) {}
  Input(std::string content) : bytes(std::move(content)) {}

  std::string bytes;
  uint64_t weight = 1;
};

using Inputs = std::vector<Input>;

struct MergeOutcome {
  Account account;
  /// Empty if the merge failed.
  std::string bytes;
  uint64_t recognised_runs = 0;

  /// The reasons about the merge as a whole.
  Ids reasons() const { return reasons_of(account.findings); }
  const InputOutcome& input(InputId id) const { return *account.inputs.at(id).outcome; }
  /// The output as the reader finds it, with its functions in the order of their names.
  Profile profile(Where where = Where::current()) const;
  /// That profile as `dump` gives it, after checking that the merge had exactly these reasons.
  std::string content(const Ids& expected = {}, Where where = Where::current()) const;
  /// Of the indexed format, as the output's own header has it.
  uint32_t version() const;
};

/// Deals the inputs to this many mergers, as threads would take them.
MergeOutcome run_merge(const Inputs& inputs, const MergeOptions& options = {}, size_t mergers = 1);
/// One merger, which takes the inputs in a seeded order on these threads.
MergeOutcome run_shared_merge(const Inputs& inputs, const MergeOptions& options,
                              const Threads& threads, uint32_t seed = 0);

File raw_file(std::vector<Record> records, uint64_t flags = flags::kIr, uint32_t version = 10);
File indexed_file(std::vector<Record> records, uint64_t flags = flags::kIr, uint32_t version = 12);

inline MergeOptions for_llvm(std::string_view release, bool text = false) {
  return {.text = text, .consumer = find_release(release)};
}

}  // namespace proflens::testing
