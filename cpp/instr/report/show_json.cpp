#include <set>

#include "base/diagnostics/wording.hpp"
#include "instr/report/explore.hpp"
#include "instr/report/show.hpp"

namespace proflens {
namespace {

Json stored_summary_json(const Summary& summary) {
  Json json;
  json["functions"] = summary.functions;
  json["counters"] = summary.counters;
  json["max_function_count"] = count_json(summary.max_first_count);
  json["max_count"] = count_json(summary.max_count);
  json["max_internal_count"] = count_json(summary.max_internal_count);
  json["total_count"] = count_json(summary.total_count);
  json["cutoffs"] = Json::array();
  for (const CutoffEntry& entry : summary.cutoffs) {
    json["cutoffs"].push_back({{"cutoff", entry.cutoff},
                               {"min_count", count_json(entry.min_count)},
                               {"counters", entry.counters}});
  }
  return json;
}

Json trace_json(const Profile& profile, const TemporalTrace& trace) {
  Json functions = Json::array();
  for (const uint64_t ref : trace.name_refs) {
    const std::string_view name = profile.names.text_of_ref(ref);
    functions.push_back(name.empty() ? Json(hex_word(ref)) : Json(name));
  }
  return {{"weight", count_json(trace.weight)}, {"functions", std::move(functions)}};
}

void add_sections(Json& json, const Profile& profile) {
  json["stored_summaries"] = Json::array();
  for (const Summary& summary : profile.stored_summaries) {
    json["stored_summaries"].push_back(stored_summary_json(summary));
  }
  std::set<std::string_view> vtables;
  for (const NameId name : profile.vtable_names) vtables.insert(profile.names.text(name));
  json["vtable_names"] = vtables;
  json["trace_stream_size"] = count_json(profile.trace_stream_size);
  json["traces"] = Json::array();
  for (const TemporalTrace& trace : profile.traces) {
    json["traces"].push_back(trace_json(profile, trace));
  }
}

Json record_json(const Profile& profile, uint32_t index) {
  const Function& function = profile.functions[index];
  Json record = detail_json(profile, index);
  record["counts"] = counters_json(profile, function);
  record["bitmap"] = bitmap_json(profile, function);
  record["sites"] = sites_json(profile, function);
  return record;
}

std::vector<uint32_t> chosen_functions(Explorer& explorer, const ShowOptions& options) {
  const Profile& profile = explorer.profile();
  std::vector<uint32_t> chosen;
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

void write_show_csv(const Profile& profile, const ShowOptions& options, Sink& out) {
  Explorer explorer(profile);
  write_csv(function_listing(profile, chosen_functions(explorer, options)), out);
}

void write_show_json(const Examination& file, const ShowOptions& options, Sink& out) {
  Json head{{"schema", kJsonSchema}};
  head.update(file_json(file));
  if (!file.profile) {
    out << to_text(head) << "\n";
    return;
  }
  const Profile& profile = *file.profile;
  add_sections(head, profile);
  Explorer explorer(profile);
  head["exploration"] = exploration_json(explorer);
  // Records are written one by one: a million of them would not fit in memory as JSON values.
  std::string opening = to_text(head);
  opening.pop_back();
  out << opening << R"(,"records":[)";
  std::string_view separator = "\n";
  for (const uint32_t index : chosen_functions(explorer, options)) {
    out << std::exchange(separator, ",\n") << to_text(record_json(profile, index));
  }
  out << "]}\n";
}

}  // namespace proflens
