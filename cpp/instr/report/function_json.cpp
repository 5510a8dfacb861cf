#include "instr/report/function_json.hpp"

#include <numeric>

#include "base/demangle/demangle.hpp"
#include "base/diagnostics/wording.hpp"
#include "base/names/symbol_name.hpp"
#include "instr/report/labels.hpp"

namespace proflens {
namespace {

Json site_json(const Profile& profile, ValueKind kind, size_t number, const Site& site) {
  Json json;
  json["kind"] = kValueKindIds[kind];
  json["label"] = std::string(site_label(kind)) + " " + std::to_string(number);
  json["total"] = count_json(total_of(profile.values_of(site)));
  json["values"] = Json::array();
  for (const auto [value, count] : profile.values_of(site)) {
    Json entry;
    entry["value"] = has_named_values(kind) ? Json(hex_word(value)) : count_json(value);
    if (has_named_values(kind)) {
      const std::string_view name = profile.names.text_of_ref(value);
      entry["name"] = name.empty() ? Json() : Json(name);
    }
    entry["display"] = value_label(profile, kind, value);
    entry["count"] = count_json(count);
    json["values"].push_back(std::move(entry));
  }
  return json;
}

}  // namespace

Json row_json(const Profile& profile, uint32_t index) {
  const Function& function = profile.functions[index];
  const SymbolName parts = split_file_prefix(profile.name_of(function));
  const FunctionTotals totals = totals_of(profile, function);
  Json row;
  row["id"] = index;
  row["name"] = profile.name_of(function);
  row["demangled"] = demangle_symbol(parts.symbol);
  row["file"] = parts.file;
  row["hash"] = hex_word(function.hash);
  row["counters"] = function.counter_count;
  row["first"] = count_json(totals.first);
  row["max"] = count_json(totals.max);
  row["total"] = count_json(totals.total);
  row["context_sensitive"] = profile.is_context_sensitive(function);
  row["pseudo"] = nullptr;
  if (profile.is_pseudo(function)) {
    row["pseudo"] = profile.counters_of(function)[0] == kPseudoHot ? "hot" : "warm";
  }
  return row;
}

Json detail_json(const Profile& profile, uint32_t index) {
  const Function& function = profile.functions[index];
  const Extras& extras = profile.extras[function.extras];
  Json detail = row_json(profile, index);
  detail["bitmap_bytes"] = extras.bitmap_size;
  detail["value_sites"] =
      std::accumulate(extras.site_counts.begin(), extras.site_counts.end(), 0ULL);
  detail["uniformity"] = function.has_uniformity;
  return detail;
}

Json counters_json(const Profile& profile, const Function& function, Page page) {
  Json list = Json::array();
  for (const uint64_t count : page.of(profile.counters_of(function))) {
    list.push_back(count_json(count));
  }
  return list;
}

Json bitmap_json(const Profile& profile, const Function& function, Page page) {
  Json list = Json::array();
  for (const uint8_t byte : page.of(profile.bitmap_of(function))) list.push_back(byte);
  return list;
}

Json sites_json(const Profile& profile, const Function& function, Page page) {
  Json list = Json::array();
  for (const ValueKind kind : kValueKinds) {
    const auto sites = profile.sites_of(function, kind);
    for (const Site& site : page.of(sites)) {
      list.push_back(site_json(profile, kind, &site - sites.data(), site));
    }
    page.count -= page.of(sites).size();
    page.first -= std::min(page.first, sites.size());
  }
  return list;
}

}  // namespace proflens
