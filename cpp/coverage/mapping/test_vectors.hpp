#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/bytes/bytes.hpp"
#include "coverage/mapping/fault.hpp"
#include "coverage/model.hpp"

namespace proflens::coverage {

/// A condition's place in the order of evaluation. Ids count from 1.
struct ConditionLinks {
  uint32_t id = 0;
  /// The id that follows if it is false, and if it is true. 0 where that decides.
  std::array<uint32_t, 2> next{};
};

/// Where a decision's bits lie in its function's bitmap.
struct DecisionBits {
  Bytes bitmap;
  uint32_t index = 0;
  /// LLVM 18 has a bit for each row of the truth table, and later releases one for each path.
  bool is_of_llvm_18 = false;
};

/// The paths through a decision, numbered as the compiler numbers them. It can be used again.
class TestVectors {
 public:
  /// Fills in the executed vectors and the independence pairs. `links` go with its conditions,
  /// have each id once, and begin with id 1.
  OrFault<> fill(Decision& decision, std::span<const ConditionLinks> links, DecisionBits bits);

 private:
  /// Leads from a condition to another, or to the end. The paths that take it are numbered from
  /// `offset` among those that reach its target.
  struct Edge {
    uint32_t target;
    uint32_t offset;
    uint32_t source;
    bool value;
  };

  OrFault<> number_paths(std::span<const ConditionLinks> links);
  TestVector path(uint32_t number) const;
  uint32_t end() const { return static_cast<uint32_t>(position_of_id_.size() - 1); }

  std::vector<uint32_t> position_of_id_;
  /// By position, and then for the end: how many paths reach it.
  std::vector<uint64_t> widths_;
  std::vector<uint32_t> unseen_edges_;
  std::vector<uint32_t> queue_;
  /// Sorted by target and offset.
  std::vector<Edge> edges_;
  std::vector<Edge> deciding_;
};

}  // namespace proflens::coverage
