#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "instr/compare/diff.hpp"
#include "sample/compare/pairing.hpp"

namespace proflens {

/// Two sample profiles as profiles of counters, so that one diff serves both kinds. A function gets
/// a counter for each line that it has on either side, inlined ones too, and its checksum for a
/// hash.
class AlignedSamples {
 public:
  /// Both must outlive it.
  AlignedSamples(const sample::Profile& base, const sample::Profile& next);

  const Profile& before() const { return before_.profile; }
  const Profile& after() const { return after_.profile; }
  /// What each counter of a change stands for, such as "14.1 fold → 2".
  std::vector<std::string> places_of(const Change& change) const;

 private:
  struct Side {
    Profile profile;
    /// For each function, its index among the pairs.
    std::vector<size_t> pairs;
  };
  using Functions = sample::Pair<const sample::Function*>;

  void pair_renamed();
  std::string name_of(const Functions& functions, bool in_base) const;
  void add(size_t pair);

  sample::ProfilePair profiles_;
  std::vector<Functions> pairs_;
  Side before_;
  Side after_;
};

}  // namespace proflens
