#include "instr/report/explore.hpp"

#include "base/diagnostics/wording.hpp"
#include "instr/explore/function_table.hpp"

namespace proflens {

Listing<json::FunctionRow> function_listing(const Profile& profile,
                                            std::span<const uint32_t> functions) {
  using enum ColumnType;
  return {{{"demangled", "Function", Function},
           {"name", "Stored name", Detail},
           {"file", "File", Detail},
           {"hash", "Hash", Detail},
           {"context_sensitive", "Context-sensitive", Detail},
           {"counters", "Counters", Number},
           {"first", first_counter_label(profile), Count},
           {"max", "Largest", Count},
           {"total", "Total", Count}},
          functions.size(),
          [&profile, functions](size_t index) { return row_json(profile, functions[index]); }};
}

Listing<json::GroupRow> group_listing(Explorer& explorer, Layer layer, GroupId group) {
  return group_listing(explorer.groups(layer), group, never_run_label(explorer.profile()));
}

Listing<json::SiteRow> site_listing(Explorer& explorer, Layer layer, ValueKind kind) {
  const Profile& profile = explorer.profile();
  const ValueRanking& ranking = explorer.values(layer, kind);
  const bool is_target = has_named_values(kind);
  using enum ColumnType;
  return {{{"function", "Function", Function},
           {"name", "Stored name", Detail},
           {"site", "Site", Number},
           {"total", "Count", Count},
           {"values", is_target ? "Targets" : "Sizes", Number},
           {"dominant", is_target ? "Dominant target" : "Dominant size", Text},
           {"dominant_share", "Its share", Share}},
          ranking.sites.size(),
          [&profile, &ranking, kind](size_t index) -> json::SiteRow {
            const RankedSite& site = ranking.sites[index];
            const std::string_view name = profile.name_of(profile.functions[site.function]);
            return {.id = site.function,
                    .name = name,
                    .function = function_label(name),
                    .site = site.number,
                    .total = {site.total},
                    .values = site.values,
                    .dominant = value_label(profile, kind, site.dominant.value),
                    .dominant_share = fraction(site.dominant.count, site.total)};
          }};
}

Listing<json::ValueRow> value_listing(Explorer& explorer, Layer layer, ValueKind kind) {
  const Profile& profile = explorer.profile();
  const ValueRanking& ranking = explorer.values(layer, kind);
  using enum ColumnType;
  return {{{"label", has_named_values(kind) ? "Target" : "Size", Text},
           {"sites", "Sites", Number},
           {"count", "Count", Count},
           {"share", "Share", Share}},
          ranking.values.size(),
          [&profile, &ranking, kind](size_t index) -> json::ValueRow {
            const RankedValue& value = ranking.values[index];
            return {.label = value_label(profile, kind, value.value),
                    .sites = value.sites,
                    .count = {value.count},
                    .share = fraction(value.count, ranking.total)};
          }};
}

Listing<json::TraceRow> trace_listing(const Profile& profile, const TemporalTrace& trace) {
  using enum ColumnType;
  return {{{"position", "Order", Number},
           {"function", "Function", Text},
           {"name", "Stored name", Detail}},
          trace.name_refs.size(),
          [&profile, &trace](size_t index) -> json::TraceRow {
            const uint64_t ref = trace.name_refs[index];
            const std::string_view name = profile.names.text_of_ref(ref);
            return {index + 1, name.empty() ? hex_word(ref) : function_label(name), name};
          }};
}

json::Overview overview_json(Explorer& explorer, Layer layer) {
  const Profile& profile = explorer.profile();
  const WorkingSet& set = explorer.working_set(layer);
  json::Overview overview{.layer = layer,
                          .never_run_label = never_run_label(profile),
                          .counters = set.summary.counters,
                          .hot_threshold = {set.hot_threshold},
                          .cold_threshold = {set.cold_threshold}};
  for (const Function& function : profile.functions) {
    if (layer_of(profile, function) != layer) continue;
    ++overview.functions;
    overview.hot_functions += passes(FunctionFilter::Hot, function, explorer) ? 1 : 0;
    overview.never_run += passes(FunctionFilter::NeverRun, function, explorer) ? 1 : 0;
  }
  overview.never_run_share = fraction(overview.never_run, overview.functions);
  for (const CutoffEntry& entry : set.summary.cutoffs) {
    overview.working_set.push_back(
        {fraction(entry.cutoff, kCutoffScale), entry.counters, {entry.min_count}});
  }
  return overview;
}

std::vector<json::Exploration> exploration_json(Explorer& explorer) {
  constexpr Page kTop{0, 100};
  std::vector<json::Exploration> layers;
  for (const Layer layer : {Layer::Plain, Layer::ContextSensitive}) {
    if (!has_layer(explorer.profile(), layer)) continue;
    layers.push_back({{overview_json(explorer, layer)},
                      treemap_json(explorer.groups(layer), kRootGroup, 0).tiles,
                      group_listing(explorer, layer, kRootGroup).rows(kTop)});
    for (const ValueKind kind : kValueKinds) {
      layers.back().values.push_back({site_listing(explorer, layer, kind).rows(kTop),
                                      value_listing(explorer, layer, kind).rows(kTop)});
    }
  }
  return layers;
}

}  // namespace proflens
