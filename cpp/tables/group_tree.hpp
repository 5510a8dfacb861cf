#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tables/named_rows.hpp"

namespace proflens {

using GroupId = uint32_t;
inline constexpr GroupId kRootGroup = 0;

/// A scope, with the sums of everything below it.
struct Group {
  std::string label;
  GroupId parent = kRootGroup;
  uint64_t total = 0;
  uint64_t functions = 0;
  uint64_t never_run = 0;
};

struct Member {
  uint64_t total;
  GroupId parent;
  /// A GroupId, or the number of a function's row.
  uint32_t id;
  bool is_group;
};

struct FunctionWeight {
  uint64_t total;
  bool never_ran;
};

/// Nothing for a row that is to be left out.
using WeightOfRow = std::function<std::optional<FunctionWeight>(uint32_t row)>;

/// Functions by the scopes in their names. A scope with nothing but one other in it is joined to
/// it.
class GroupTree {
 public:
  GroupTree(size_t rows, NameOfRow name_of, const WeightOfRow& weight_of);

  bool has(GroupId id) const { return id < groups_.size(); }
  const Group& operator[](GroupId id) const { return groups_[id]; }
  /// By falling total.
  std::span<const Member> members_of(GroupId id) const;

  /// A group's label, or a function's readable name.
  std::string label_of(const Member& member) const;

 private:
  NameOfRow name_of_;
  std::vector<Group> groups_{1};
  std::vector<Member> members_;
};

}  // namespace proflens
