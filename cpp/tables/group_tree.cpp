#include "tables/group_tree.hpp"

#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/bytes/numbers.hpp"
#include "base/names/scope.hpp"
#include "base/names/symbol_name.hpp"

namespace proflens {
namespace {

/// Makes groups as names ask for them, each after its parent.
class GroupFinder {
 public:
  explicit GroupFinder(std::vector<Group>& groups) : groups_(groups) {}

  GroupId find(Scope scope) {
    GroupId id = kRootGroup;
    key_ = scope.separator;
    for (std::string& part : scope.parts) {
      key_.append(part).push_back('\0');
      const auto [entry, is_new] = ids_.try_emplace(key_, static_cast<GroupId>(groups_.size()));
      if (is_new) {
        ++member_counts[id];
        groups_.push_back({std::move(part), id});
        separators.push_back(scope.separator);
        member_counts.push_back(0);
      }
      id = entry->second;
    }
    ++member_counts[id];
    return id;
  }

  std::vector<std::string_view> separators{""};
  std::vector<uint64_t> member_counts{0};

 private:
  std::vector<Group>& groups_;
  ankerl::unordered_dense::map<std::string, GroupId> ids_;
  std::string key_;
};

}  // namespace

GroupTree::GroupTree(size_t rows, NameOfRow name_of, const WeightOfRow& weight_of)
    : name_of_(std::move(name_of)) {
  GroupFinder finder(groups_);
  for (uint32_t row = 0; row < rows; ++row) {
    const auto weight = weight_of(row);
    if (!weight) continue;
    const GroupId own = finder.find(scope_of(name_of_(row)));
    members_.push_back({weight->total, own, row, false});
    for (GroupId id = own;; id = groups_[id].parent) {
      Group& group = groups_[id];
      group.total = saturating_add(group.total, weight->total);
      ++group.functions;
      group.never_run += weight->never_ran ? 1 : 0;
      if (id == kRootGroup) break;
    }
  }

  std::vector<bool> is_absorbed(groups_.size());
  for (GroupId id = 1; id < groups_.size(); ++id) {
    Group& group = groups_[id];
    if (group.parent == kRootGroup || finder.member_counts[group.parent] != 1) continue;
    const Group& parent = groups_[group.parent];
    is_absorbed[group.parent] = true;
    group.label = parent.label + std::string(finder.separators[id]) + group.label;
    group.parent = parent.parent;
  }
  for (GroupId id = 1; id < groups_.size(); ++id) {
    if (!is_absorbed[id]) members_.push_back({groups_[id].total, groups_[id].parent, id, true});
  }
  std::ranges::sort(members_, [](const Member& a, const Member& b) {
    return std::tie(a.parent, b.total, b.is_group, a.id) <
           std::tie(b.parent, a.total, a.is_group, b.id);
  });
}

std::span<const Member> GroupTree::members_of(GroupId id) const {
  return std::ranges::equal_range(members_, id, {}, &Member::parent);
}

std::string GroupTree::label_of(const Member& member) const {
  return member.is_group ? groups_[member.id].label : function_label(name_of_(member.id));
}

}  // namespace proflens
