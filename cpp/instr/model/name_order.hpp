#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "instr/model/profile.hpp"

namespace proflens {

/// The function at `first`, and those right after it that have its name.
inline std::span<const Function> records_from(const Profile& profile, size_t first) {
  const std::vector<Function>& functions = profile.functions;
  size_t end = first + 1;
  while (end < functions.size() && functions[end].name == functions[first].name) ++end;
  return {functions.data() + first, end - first};
}

/// Orders the names of a profile, in which a name's records are adjacent, by their bytes.
class NameOrder {
 public:
  explicit NameOrder(const Profile& profile);

  size_t size() const { return items_.size(); }
  /// The first function of the name at this rank.
  uint32_t operator[](size_t rank) const { return items_[rank].function; }

  void sort();
  /// Only as far as to put exactly `rank` names before each of these ascending ranks.
  void split_at(std::span<const size_t> ranks);

 private:
  struct Item {
    /// Seven bytes of the name, and then how many of those it has.
    uint64_t key;
    uint32_t function;
    NameId name;
  };

  /// Orders each range of ranks for which `is_wanted(first, last)`.
  template <typename Wanted>
  void order(const Wanted& is_wanted);
  void load_keys(size_t first, size_t last, size_t depth);

  const NameTable& names_;
  std::vector<Item> items_;
  uint64_t random_ = 1;
};

}  // namespace proflens
