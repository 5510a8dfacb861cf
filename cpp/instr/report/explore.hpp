#pragma once

#include <cstdint>
#include <span>

#include "instr/explore/explorer.hpp"
#include "instr/report/function_json.hpp"
#include "tables/groups.hpp"

// Where the counts of a profile are. A listing refers to what it was made from.
namespace proflens {
namespace json {

struct SiteRow {
  /// Of the function.
  uint32_t id = 0;
  std::string_view name;
  std::string function;
  uint32_t site = 0;
  Count total{};
  uint32_t values = 0;
  std::string dominant;
  double dominant_share = 0;
  JSON_FIELDS(SiteRow, id, name, function, site, total, values, dominant, dominant_share)
};

struct ValueRow {
  std::string label;
  uint64_t sites = 0;
  Count count{};
  double share = 0;
  JSON_FIELDS(ValueRow, label, sites, count, share)
};

struct TraceRow {
  uint64_t position = 0;
  std::string function;
  std::string_view name;
  JSON_FIELDS(TraceRow, position, function, name)
};

struct Overview {
  /// The `counters` largest counters, none below `min_count`, hold this share of the counts.
  struct Cutoff {
    double share = 0;
    uint64_t counters = 0;
    Count min_count{};
    JSON_INLINE_FIELDS(share, counters, min_count)
  };

  Layer layer{};
  uint64_t functions = 0;
  uint64_t hot_functions = 0;
  uint64_t never_run = 0;
  double never_run_share = 0;
  std::string_view never_run_label;
  uint64_t counters = 0;
  Count hot_threshold{};
  Count cold_threshold{};
  std::vector<Cutoff> working_set;
  JSON_FIELDS(Overview, layer, functions, hot_functions, never_run, never_run_share,
              never_run_label, counters, hot_threshold, cold_threshold, working_set)
};

/// The overview of a layer, and the top of its treemap and of each listing.
struct Exploration {
  struct Values {
    Rows<SiteRow> sites;
    Rows<ValueRow> values;
    JSON_FIELDS(ValueTables, sites, values)
  };

  Spliced<Overview> overview;
  std::vector<Tile> treemap;
  Rows<GroupRow> groups;
  ById<ValueKind, Values> values;
  JSON_FIELDS(Exploration, overview, treemap, groups, values)
};

}  // namespace json

Listing<json::FunctionRow> function_listing(const Profile& profile,
                                            std::span<const uint32_t> functions);
Listing<json::GroupRow> group_listing(Explorer& explorer, Layer layer, GroupId group);
Listing<json::SiteRow> site_listing(Explorer& explorer, Layer layer, ValueKind kind);
Listing<json::ValueRow> value_listing(Explorer& explorer, Layer layer, ValueKind kind);
Listing<json::TraceRow> trace_listing(const Profile& profile, const TemporalTrace& trace);

json::Overview overview_json(Explorer& explorer, Layer layer);
/// One for each layer that the profile has.
std::vector<json::Exploration> exploration_json(Explorer& explorer);

}  // namespace proflens
