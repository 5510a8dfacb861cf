#pragma once

#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "instr/merge/record_store.hpp"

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
  struct Member {
    uint64_t name_ref;
    uint64_t hash;
    /// Any such function can come from a header, which unrelated files include.
    bool is_cpp;
    auto operator<=>(const Member&) const = default;
  };

  struct Outline {
    std::vector<Member> functions;
    uint64_t digest = 0;
    bool has_hooks = false;
    /// The source file, if a local function's name tells it.
    std::string_view file;
  };

  /// Hooks, which all programs have, count only where they are named.
  struct Overlap {
    size_t shared = 0;
    size_t unshared = 0;
    size_t differing_hooks = 0;
    /// Of the shared ones, those with one hash.
    size_t equal_in_c = 0;
    size_t equal_in_cpp = 0;
    size_t equal_hooks = 0;
  };

  bool name_one_file(size_t one, size_t other);
  const Outline& outline_of(size_t unit);
  const Overlap& overlap_of(size_t one, size_t other);

  const RecordStore& store_;
  std::map<size_t, Outline> outlines_;
  std::map<std::pair<size_t, size_t>, Overlap> overlaps_;
};

}  // namespace proflens
