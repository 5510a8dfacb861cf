#pragma once

#include <span>
#include <vector>

#include "coverage/mapping/test_vectors.hpp"

namespace proflens::coverage {

/// A mapping lists decisions and conditions apart. This gives each condition to the innermost
/// decision around it, through any expansions. It can be used again.
class Decisions {
 public:
  void clear();
  bool empty() const { return heads_.empty(); }
  void add_decision(const Region& range, uint32_t bitmap_index, uint32_t conditions);
  void add_condition(const Branch& branch, ConditionLinks links);

  /// In the order of their last conditions. One that lacks some is left out, as in llvm-cov.
  /// `top_down` has each file id after the one that expands to it.
  OrFault<std::vector<Decision>> assemble(std::span<const Region> regions,
                                          std::span<const FileId> top_down, Bytes bitmap);

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Head {
    Region range;
    uint32_t bitmap_index;
    uint32_t conditions;
    /// The decision around it.
    uint32_t outer = kNone;
    /// The next with the same range, as each element of a parameter pack has one.
    uint32_t twin = kNone;
  };
  struct Member {
    Condition condition;
    ConditionLinks links;
    uint32_t head = kNone;
  };
  /// Any of the three things whose nesting matters.
  struct Item {
    FileId file_id;
    Position start;
    Position end;
    RegionKind kind;
    uint32_t index;
  };

  void find_heads(std::span<const Region> regions, std::span<const FileId> top_down);
  void share_among_twins();

  std::vector<Head> heads_;
  std::vector<Member> members_;
  std::vector<Item> items_;
  /// By file id: the decision around the expansion that leads to it.
  std::vector<uint32_t> around_;
  std::vector<uint32_t> order_;
  std::vector<ConditionLinks> links_;
  TestVectors vectors_;
};

}  // namespace proflens::coverage
