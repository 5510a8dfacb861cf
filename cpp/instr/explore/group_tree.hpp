#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "instr/explore/layer.hpp"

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
  /// A GroupId, or an index into the profile's functions.
  uint32_t id;
  bool is_group;
};

/// The functions of one layer, by scope. A scope with nothing but one other in it is joined to it.
class GroupTree {
 public:
  GroupTree(const Profile& profile, Layer layer);

  bool has(GroupId id) const { return id < groups_.size(); }
  const Group& operator[](GroupId id) const { return groups_[id]; }
  /// By falling total.
  std::span<const Member> members_of(GroupId id) const;

 private:
  std::vector<Group> groups_{1};
  std::vector<Member> members_;
};

}  // namespace proflens
