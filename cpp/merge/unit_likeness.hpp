#pragma once

#include <map>
#include <utility>
#include <vector>

#include "merge/record_store.hpp"

namespace proflens {

/// Tells two builds of one source file from two files that each define a function of one name, by
/// the other functions in them. Units are given by their places among the store's.
class UnitLikeness {
 public:
  explicit UnitLikeness(const RecordStore& store) : store_(store) {}

  /// Equal for units with the same names.
  uint64_t digest_of(size_t unit) { return outline_of(unit).digest; }

  /// Both units define the function with this NameRef, with different hashes. With many hashes, as
  /// among the programs of a suite, more is needed to believe in one source.
  bool are_one_source(size_t one, size_t other, uint64_t name_ref, bool has_many_hashes);

 private:
  struct Outline {
    /// The NameRef and the hash of each function, in order.
    std::vector<std::pair<uint64_t, uint64_t>> functions;
    uint64_t digest = 0;
    bool has_hooks = false;
  };
  struct Overlap {
    /// Names in both, apart from hooks, which all programs have.
    size_t shared = 0;
    size_t unshared = 0;
    size_t differing_hooks = 0;
  };

  const Outline& outline_of(size_t unit);
  const Overlap& overlap_of(size_t one, size_t other);

  const RecordStore& store_;
  std::map<size_t, Outline> outlines_;
  std::map<std::pair<size_t, size_t>, Overlap> overlaps_;
};

}  // namespace proflens
