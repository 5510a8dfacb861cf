#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "instr/merge/counts_by_origin.hpp"
#include "instr/merge/merger.hpp"
#include "workspace/earlier_merges.hpp"
#include "workspace/program_set.hpp"

namespace proflens {

struct GivenProfile {
  std::string name;
  /// Found in a folder and not a raw profile. A folder often holds the merge of its runs too.
  bool may_be_earlier_merge = false;
  /// It can be called more than once, and by any thread. The bytes may live in the buffer.
  std::function<Result<Bytes>(Buffer&)> read;
};

/// Merges the profiles that belong to some programs. It learns which do by merging them, and starts
/// again if one did not.
class RunSet {
 public:
  RunSet(std::vector<GivenProfile> profiles, MergeOptions options, const Threads& threads);

  /// Without programs, no profile is foreign.
  Merged merge(const ProgramSet* programs);
  /// Reads the profiles that went into the merge once more.
  Result<> reread(const InputAccounts& inputs, CountsByOrigin& counts) const;
  /// If every profile was foreign, their sums. They tell which functions have changed since.
  const std::optional<Profile>& foreign_sums() const { return foreign_sums_; }

 private:
  Merged merge_own(const ProgramSet* programs);
  Merged try_merge() const;

  std::vector<GivenProfile> profiles_;
  MergeOptions options_;
  const Threads& threads_;
  /// The size of each, and its error.
  std::map<InputId, std::pair<uint64_t, Diagnostic>> foreign_;
  std::optional<Profile> foreign_sums_;
  EarlierMerges earlier_;
};

}  // namespace proflens
