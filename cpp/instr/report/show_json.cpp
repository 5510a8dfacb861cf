#include "instr/report/show_json.hpp"

#include <set>

#include "base/diagnostics/wording.hpp"

namespace proflens {
namespace {

json::StoredSummary stored_summary_json(const Summary& summary) {
  json::StoredSummary json{.functions = summary.functions,
                           .counters = summary.counters,
                           .max_function_count = {summary.max_first_count},
                           .max_count = {summary.max_count},
                           .max_internal_count = {summary.max_internal_count},
                           .total_count = {summary.total_count}};
  for (const CutoffEntry& entry : summary.cutoffs)
    json.cutoffs.push_back({entry.cutoff, {entry.min_count}, entry.counters});
  return json;
}

json::Trace trace_json(const Profile& profile, const TemporalTrace& trace) {
  json::Trace json{{trace.weight}};
  for (const uint64_t ref : trace.name_refs) {
    const std::string_view name = profile.names.text_of_ref(ref);
    json.functions.push_back(name.empty() ? hex_word(ref) : std::string(name));
  }
  return json;
}

json::FunctionRecord record_json(const Profile& profile, uint32_t index) {
  const Function& function = profile.functions[index];
  return {{detail_json(profile, index)},
          counters_json(profile, function),
          bitmap_json(profile, function),
          sites_json(profile, function)};
}

RowNumbers chosen_functions(Explorer& explorer, const ShowOptions& options) {
  const Profile& profile = explorer.profile();
  RowNumbers chosen;
  for (uint32_t index = 0; index < profile.functions.size(); ++index) {
    const Function& function = profile.functions[index];
    if ((options.function.empty() || options.selects(profile.name_of(function))) &&
        passes(options.only, function, explorer)) {
      chosen.push_back(index);
    }
  }
  return chosen;
}

}  // namespace

json::ProfileContent content_json(const Profile& profile, const ShowOptions& options) {
  Explorer explorer(profile);
  std::set<std::string_view> vtables;
  for (const NameId name : profile.vtable_names) vtables.insert(profile.names.text(name));
  json::ProfileContent content{.vtable_names = {vtables.begin(), vtables.end()},
                               .trace_stream_size = {profile.trace_stream_size},
                               .exploration = exploration_json(explorer)};
  for (const Summary& summary : profile.stored_summaries)
    content.stored_summaries.push_back(stored_summary_json(summary));
  for (const TemporalTrace& trace : profile.traces)
    content.traces.push_back(trace_json(profile, trace));
  const RowNumbers chosen = chosen_functions(explorer, options);
  content.records = {
      .size = chosen.size(),
      .item = [&profile, chosen](size_t index) { return record_json(profile, chosen[index]); },
      .has_line_for_each = true};
  return content;
}

void write_show_csv(const Profile& profile, const ShowOptions& options, Sink& out) {
  Explorer explorer(profile);
  write_csv(as_cells(function_listing(profile, chosen_functions(explorer, options))), out);
}

}  // namespace proflens
