#pragma once

#include "tables/group_tree.hpp"
#include "tables/listing.hpp"

// A group tree as a table and as a treemap. A listing refers to its tree.
namespace proflens {
namespace json {

struct GroupFigures {
  std::string label;
  Count total{};
  /// Of the counts of the group that is listed, or of all for a treemap.
  double share = 0;
  uint64_t functions = 0;
  uint64_t never_run = 0;
  double never_run_share = 0;
  JSON_INLINE_FIELDS(label, total, share, functions, never_run, never_run_share)
};

struct GroupRow {
  Spliced<GroupFigures> figures;
  /// Absent for the row of a group's own functions.
  Omittable<GroupId> id;
  JSON_FIELDS(GroupRow, figures, id)
};

enum class TileKind { Group, Function, Rest };
inline constexpr std::string_view kTileKindIds[] = {"group", "function", "rest"};
constexpr Ids json_ids(TileKind) { return {"TileKind", kTileKindIds}; }

struct Tile {
  /// The rest are the members of the group `id` after the first `skipped`.
  TileKind kind{};
  uint32_t id = 0;
  std::string label;
  Count total{};
  Omittable<uint64_t> skipped;
  Omittable<std::vector<Tile>> tiles;
  JSON_FIELDS(Tile, kind, id, label, total, skipped, tiles)
};

struct Treemap {
  struct Step {
    GroupId id = 0;
    std::string label;
    JSON_INLINE_FIELDS(id, label)
  };

  Spliced<GroupFigures> figures;
  /// From the outermost group to this one.
  std::vector<Step> path;
  std::vector<Tile> tiles;
  JSON_FIELDS(Treemap, figures, path, tiles)
};

}  // namespace json

/// The groups directly inside one, and then its own functions as one row.
Listing<json::GroupRow> group_listing(const GroupTree& tree, GroupId group,
                                      std::string_view never_run_label);

/// The largest members of a group after the first `skipped`, each group with its own largest, and
/// the rest of either as one tile.
json::Treemap treemap_json(const GroupTree& tree, GroupId group, uint64_t skipped);

}  // namespace proflens
