#include "tables/groups.hpp"

#include <algorithm>
#include <utility>

namespace proflens {
namespace {

json::GroupFigures figures_of(const Group& group, uint64_t whole) {
  return {group.label,     {group.total},   fraction(group.total, whole),
          group.functions, group.never_run, fraction(group.never_run, group.functions)};
}

std::vector<json::Tile> tiles_of(const GroupTree& tree, GroupId group, uint64_t skipped,
                                 bool is_nested) {
  using enum json::TileKind;
  const size_t most = is_nested ? 12 : 48;
  // A smaller tile could not be seen or hit.
  const double least_share = is_nested ? 0.02 : 0.002;
  auto members = Page{skipped}.of(tree.members_of(group));
  members = {members.begin(), std::ranges::find(members, 0, &Member::total)};
  uint64_t rest = 0;
  for (const Member& member : members) rest = saturating_add(rest, member.total);
  const uint64_t whole = rest;

  std::vector<json::Tile> tiles;
  for (const Member& member : members) {
    const size_t left = members.size() - tiles.size();
    const bool is_slight = !tiles.empty() && fraction(member.total, whole) < least_share;
    if (left > 1 && (tiles.size() == most || (is_slight && (is_nested || tiles.size() >= 12)))) {
      tiles.push_back(
          {Rest, group, std::to_string(left) + " more", {rest}, skipped + tiles.size()});
      break;
    }
    rest -= std::min(rest, member.total);
    tiles.push_back(
        {member.is_group ? Group : Function, member.id, tree.label_of(member), {member.total}});
    if (member.is_group && !is_nested) tiles.back().tiles = tiles_of(tree, member.id, 0, true);
  }
  return tiles;
}

}  // namespace

Listing<json::GroupRow> group_listing(const GroupTree& tree, GroupId group,
                                      std::string_view never_run_label) {
  std::vector<GroupId> inner;
  Group own = tree[group];
  own.label = "(functions in no further group)";
  for (const Member& member : tree.members_of(group)) {
    if (!member.is_group) continue;
    inner.push_back(member.id);
    own.total -= std::min(own.total, member.total);
    own.functions -= tree[member.id].functions;
    own.never_run -= tree[member.id].never_run;
  }
  const size_t size = inner.size() + (own.functions > 0 ? 1 : 0);
  using enum ColumnType;
  return {{{"label", "Group", Function},
           {"total", "Total", Count},
           {"share", "Share of counts", Share},
           {"functions", "Functions", Number},
           {"never_run", never_run_label, Number},
           {"never_run_share", "Their share", Share}},
          size,
          [&tree, group, own, inner = std::move(inner)](size_t index) -> json::GroupRow {
            if (index == inner.size()) return {{figures_of(own, tree[group].total)}};
            return {{figures_of(tree[inner[index]], tree[group].total)}, inner[index]};
          }};
}

json::Treemap treemap_json(const GroupTree& tree, GroupId group, uint64_t skipped) {
  json::Treemap treemap{.figures = {figures_of(tree[group], tree[kRootGroup].total)},
                        .tiles = tiles_of(tree, group, skipped, false)};
  for (GroupId id = group; id != kRootGroup; id = tree[id].parent)
    treemap.path.push_back({id, tree[id].label});
  std::ranges::reverse(treemap.path);
  return treemap;
}

}  // namespace proflens
