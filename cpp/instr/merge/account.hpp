#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "input/found_files.hpp"
#include "instr/doctor/examination.hpp"
#include "instr/merge/input_metadata.hpp"
#include "instr/merge/options.hpp"
#include "instr/model/format.hpp"

namespace proflens {

/// One that is `Repeated` is an earlier merge of the others.
enum class InputStatus { Merged, Empty, Salvaged, Rejected, Repeated };

/// What became of an input. The runs of one program are alike in all of it.
struct InputOutcome {
  InputStatus status = InputStatus::Rejected;
  /// Without its parts.
  FileInfo info;
  Findings findings;
  /// Without its traces, total count and digest. Empty unless the input went in.
  InputMetadata metadata;

  bool went_in() const { return status == InputStatus::Merged || status == InputStatus::Salvaged; }
  bool operator==(const InputOutcome&) const = default;
};

struct InputAccount {
  InputId id;
  std::string name;
  uint64_t size;
  uint64_t weight;
  uint64_t total_count;
  uint64_t counts_digest;
  std::shared_ptr<const InputOutcome> outcome;
};

using InputAccounts = std::deque<InputAccount>;

/// A list that may be too long to report whole: how many there are, and the first by name.
template <typename Entry>
struct Tally {
  uint64_t count = 0;
  std::vector<Entry> first;
};

struct SeveralHashes {
  std::string function;
  std::vector<uint64_t> hashes;
};

struct DroppedRecord {
  std::string function;
  uint64_t hash;
  uint64_t counters;
  /// The first of the `inputs` that have it.
  InputId input;
  uint64_t inputs;
  /// Of all counts under this name and hash.
  double share;
};

struct SaturatedFunction {
  std::string function;
  uint64_t hash;
  uint64_t counters;
};

struct OutputAccount {
  Format format;
  /// 0 for text.
  uint32_t version;
  uint64_t functions;
  /// By the filters on names, and by `sparse`.
  uint64_t functions_left_out = 0;
  /// Where they do not follow from the format and its version alone.
  std::optional<std::span<const Release>> readers;
};

/// What went into a merge, and what became of it.
struct Account {
  /// In the order of their ids.
  InputAccounts inputs;
  /// Files that were found beside them.
  std::vector<SetAsideFile> set_aside;
  Tally<SeveralHashes> several_hashes;
  Tally<DroppedRecord> dropped_records;
  /// Its count is of counters, not of functions.
  Tally<SaturatedFunction> saturated;
  /// About the merge as a whole.
  Findings findings;
  /// Absent if the merge failed.
  std::optional<OutputAccount> output;

  const InputAccount& input(InputId id) const {
    return *std::ranges::lower_bound(inputs, id, {}, &InputAccount::id);
  }
  bool has_memprof() const {
    return std::ranges::any_of(inputs,
                               [](const auto& one) { return one.outcome->metadata.has_memprof; });
  }
  uint64_t count(InputStatus status) const {
    return std::ranges::count(inputs, status, [](const auto& one) { return one.outcome->status; });
  }
};

}  // namespace proflens
