#include "instr/report/explore.hpp"

#include <algorithm>
#include <utility>

#include "base/diagnostics/wording.hpp"
#include "instr/explore/function_table.hpp"
#include "instr/report/labels.hpp"

namespace proflens {
namespace {

void add_function(Json& row, const Profile& profile, uint32_t index) {
  const std::string_view name = profile.name_of(profile.functions[index]);
  row["id"] = index;
  row["name"] = name;
  row["function"] = function_label(name);
}

Json group_row(const Group& group, uint64_t whole) {
  return {{"label", group.label},
          {"total", count_json(group.total)},
          {"share", fraction(group.total, whole)},
          {"functions", group.functions},
          {"never_run", group.never_run},
          {"never_run_share", fraction(group.never_run, group.functions)}};
}

Json tiles_json(const Profile& profile, const GroupTree& tree, GroupId group, size_t skipped,
                bool is_nested) {
  const size_t most = is_nested ? 12 : 48;
  // A smaller tile could not be seen or hit.
  const double least_share = is_nested ? 0.02 : 0.002;
  auto members = Page{skipped}.of(tree.members_of(group));
  members = {members.begin(), std::ranges::find(members, 0, &Member::total)};
  uint64_t rest = 0;
  for (const Member& member : members) rest = saturating_add(rest, member.total);
  const uint64_t whole = rest;

  Json tiles = Json::array();
  for (const Member& member : members) {
    const size_t left = members.size() - tiles.size();
    const bool is_slight = !tiles.empty() && fraction(member.total, whole) < least_share;
    if (left > 1 && (tiles.size() == most || (is_slight && (is_nested || tiles.size() >= 12)))) {
      tiles.push_back({{"kind", "rest"},
                       {"id", group},
                       {"label", std::to_string(left) + " more"},
                       {"total", count_json(rest)},
                       {"skipped", skipped + tiles.size()}});
      break;
    }
    rest -= std::min(rest, member.total);
    Json tile{
        {"kind", member.is_group ? "group" : "function"},
        {"id", member.id},
        {"label", member.is_group ? tree[member.id].label
                                  : function_label(profile.name_of(profile.functions[member.id]))},
        {"total", count_json(member.total)}};
    if (member.is_group && !is_nested)
      tile["tiles"] = tiles_json(profile, tree, member.id, 0, true);
    tiles.push_back(std::move(tile));
  }
  return tiles;
}

}  // namespace

Listing function_listing(const Profile& profile, std::span<const uint32_t> functions) {
  return {{{"demangled", "Function", "function"},
           {"name", "Stored name", "detail"},
           {"file", "File", "detail"},
           {"hash", "Hash", "detail"},
           {"context_sensitive", "Context-sensitive", "detail"},
           {"counters", "Counters", "number"},
           {"first", first_counter_label(profile), "count"},
           {"max", "Largest", "count"},
           {"total", "Total", "count"}},
          functions.size(),
          [&profile, functions](size_t index) { return row_json(profile, functions[index]); }};
}

Listing group_listing(Explorer& explorer, Layer layer, GroupId group) {
  const GroupTree& tree = explorer.groups(layer);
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
  return {{{"label", "Group", "function"},
           {"total", "Total", "count"},
           {"share", "Share of counts", "share"},
           {"functions", "Functions", "number"},
           {"never_run", never_run_label(explorer.profile()), "number"},
           {"never_run_share", "Their share", "share"}},
          size,
          [&tree, group, own, inner = std::move(inner)](size_t index) {
            Json row =
                group_row(index < inner.size() ? tree[inner[index]] : own, tree[group].total);
            if (index < inner.size()) row["id"] = inner[index];
            return row;
          }};
}

Listing site_listing(Explorer& explorer, Layer layer, ValueKind kind) {
  const Profile& profile = explorer.profile();
  const ValueRanking& ranking = explorer.values(layer, kind);
  const bool is_target = has_named_values(kind);
  return {{{"function", "Function", "function"},
           {"name", "Stored name", "detail"},
           {"site", "Site", "number"},
           {"total", "Count", "count"},
           {"values", is_target ? "Targets" : "Sizes", "number"},
           {"dominant", is_target ? "Dominant target" : "Dominant size", "text"},
           {"dominant_share", "Its share", "share"}},
          ranking.sites.size(),
          [&profile, &ranking, kind](size_t index) {
            const RankedSite& site = ranking.sites[index];
            Json row;
            add_function(row, profile, site.function);
            row["site"] = site.number;
            row["total"] = count_json(site.total);
            row["values"] = site.values;
            row["dominant"] = value_label(profile, kind, site.dominant.value);
            row["dominant_share"] = fraction(site.dominant.count, site.total);
            return row;
          }};
}

Listing value_listing(Explorer& explorer, Layer layer, ValueKind kind) {
  const Profile& profile = explorer.profile();
  const ValueRanking& ranking = explorer.values(layer, kind);
  return {{{"label", has_named_values(kind) ? "Target" : "Size", "text"},
           {"sites", "Sites", "number"},
           {"count", "Count", "count"},
           {"share", "Share", "share"}},
          ranking.values.size(),
          [&profile, &ranking, kind](size_t index) -> Json {
            const RankedValue& value = ranking.values[index];
            return {{"label", value_label(profile, kind, value.value)},
                    {"sites", value.sites},
                    {"count", count_json(value.count)},
                    {"share", fraction(value.count, ranking.total)}};
          }};
}

Listing trace_listing(const Profile& profile, const TemporalTrace& trace) {
  return {{{"position", "Order", "number"},
           {"function", "Function", "text"},
           {"name", "Stored name", "detail"}},
          trace.name_refs.size(),
          [&profile, &trace](size_t index) -> Json {
            const uint64_t ref = trace.name_refs[index];
            const std::string_view name = profile.names.text_of_ref(ref);
            return {{"position", index + 1},
                    {"function", name.empty() ? hex_word(ref) : function_label(name)},
                    {"name", name}};
          }};
}

Json overview_json(Explorer& explorer, Layer layer) {
  const Profile& profile = explorer.profile();
  const WorkingSet& set = explorer.working_set(layer);
  uint64_t functions = 0;
  uint64_t hot = 0;
  uint64_t never_run = 0;
  for (const Function& function : profile.functions) {
    if (layer_of(profile, function) != layer) continue;
    ++functions;
    hot += passes(FunctionFilter::Hot, function, explorer) ? 1 : 0;
    never_run += passes(FunctionFilter::NeverRun, function, explorer) ? 1 : 0;
  }
  Json json{{"layer", name_of(layer)},
            {"functions", functions},
            {"hot_functions", hot},
            {"never_run", never_run},
            {"never_run_share", fraction(never_run, functions)},
            {"never_run_label", never_run_label(profile)},
            {"counters", set.summary.counters},
            {"hot_threshold", count_json(set.hot_threshold)},
            {"cold_threshold", count_json(set.cold_threshold)},
            {"working_set", Json::array()}};
  for (const CutoffEntry& entry : set.summary.cutoffs) {
    json["working_set"].push_back({{"share", fraction(entry.cutoff, kCutoffScale)},
                                   {"counters", entry.counters},
                                   {"min_count", count_json(entry.min_count)}});
  }
  return json;
}

Json treemap_json(Explorer& explorer, Layer layer, GroupId group, size_t skipped) {
  const GroupTree& tree = explorer.groups(layer);
  if (!tree.has(group)) return nullptr;
  Json json = group_row(tree[group], tree[kRootGroup].total);
  json["path"] = Json::array();
  for (GroupId id = group; id != kRootGroup; id = tree[id].parent) {
    json["path"].insert(json["path"].begin(), Json{{"id", id}, {"label", tree[id].label}});
  }
  json["tiles"] = tiles_json(explorer.profile(), tree, group, skipped, false);
  return json;
}

Json exploration_json(Explorer& explorer) {
  constexpr size_t kRows = 100;
  Json layers = Json::array();
  for (const Layer layer : {Layer::Plain, Layer::ContextSensitive}) {
    if (!has_layer(explorer.profile(), layer)) continue;
    Json json = overview_json(explorer, layer);
    json["treemap"] = treemap_json(explorer, layer, kRootGroup, 0)["tiles"];
    json["groups"] = head_json(group_listing(explorer, layer, kRootGroup), kRows);
    for (const ValueKind kind : kValueKinds) {
      json["values"][kValueKindIds[kind]] = {
          {"sites", head_json(site_listing(explorer, layer, kind), kRows)},
          {"values", head_json(value_listing(explorer, layer, kind), kRows)}};
    }
    layers.push_back(std::move(json));
  }
  return layers;
}

}  // namespace proflens
