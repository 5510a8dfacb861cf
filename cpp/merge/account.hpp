#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "doctor/examination.hpp"
#include "merge/contents.hpp"
#include "merge/options.hpp"

namespace proflens {

enum class InputStatus { Merged, Empty, Salvaged, Rejected };

struct InputAccount {
  std::string name;
  uint64_t size = 0;
  uint64_t weight = 1;
  InputStatus status = InputStatus::Rejected;
  FileInfo info;
  Findings findings;
  /// Without its traces, which the merge has taken. Empty unless the input went in.
  Contents contents;

  bool went_in() const { return status == InputStatus::Merged || status == InputStatus::Salvaged; }
};

using InputAccounts = std::map<InputId, InputAccount>;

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
  InputId input;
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
};

/// What went into a merge, and what became of it.
struct Account {
  InputAccounts inputs;
  Tally<SeveralHashes> several_hashes;
  Tally<DroppedRecord> dropped_records;
  /// Its count is of counters, not of functions.
  Tally<SaturatedFunction> saturated;
  /// About the merge as a whole.
  Findings findings;
  /// Absent if the merge failed.
  std::optional<OutputAccount> output;

  uint64_t count(InputStatus status) const {
    uint64_t total = 0;
    for (const auto& entry : inputs) total += entry.second.status == status ? 1 : 0;
    return total;
  }
};

}  // namespace proflens
