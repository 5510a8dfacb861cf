#include "instr/report/function_json.hpp"

#include <numeric>

#include "base/demangle/demangle.hpp"
#include "base/names/symbol_name.hpp"

namespace proflens {
namespace {

json::ValueSite site_json(const Profile& profile, ValueKind kind, size_t number, const Site& site) {
  json::ValueSite json{kind,
                       std::string(site_label(kind)) + " " + std::to_string(number),
                       {total_of(profile.values_of(site))}};
  for (const auto [value, count] : profile.values_of(site)) {
    json.values.push_back(
        {.value = Count{value}, .display = value_label(profile, kind, value), .count = {count}});
    if (!has_named_values(kind)) continue;
    const std::string_view name = profile.names.text_of_ref(value);
    json.values.back().value = Hex{value};
    json.values.back().name.emplace(name.empty() ? std::nullopt : std::optional(name));
  }
  return json;
}

}  // namespace

json::FunctionRow row_json(const Profile& profile, uint32_t index) {
  const Function& function = profile.functions[index];
  const SymbolName parts = split_file_prefix(profile.name_of(function));
  const FunctionTotals totals = totals_of(profile, function);
  json::FunctionRow row{.id = index,
                        .name = profile.name_of(function),
                        .demangled = demangle_symbol(parts.symbol),
                        .file = parts.file,
                        .hash = {function.hash},
                        .counters = function.counter_count,
                        .first = {totals.first},
                        .max = {totals.max},
                        .total = {totals.total},
                        .context_sensitive = profile.is_context_sensitive(function)};
  if (profile.is_pseudo(function)) {
    row.pseudo = profile.counters_of(function)[0] == kPseudoHot ? json::PseudoCount::Hot
                                                                : json::PseudoCount::Warm;
  }
  return row;
}

json::FunctionDetail detail_json(const Profile& profile, uint32_t index) {
  const Function& function = profile.functions[index];
  const Extras& extras = profile.extras[function.extras];
  return {{row_json(profile, index)},
          extras.bitmap_size,
          std::accumulate(extras.site_counts.begin(), extras.site_counts.end(), uint64_t{0}),
          function.has_uniformity};
}

json::Stream<Count> counters_json(const Profile& profile, const Function& function, Page page) {
  const auto counts = page.of(profile.counters_of(function));
  return {counts.size(), [counts](size_t index) { return Count{counts[index]}; }};
}

std::vector<uint8_t> bitmap_json(const Profile& profile, const Function& function, Page page) {
  const auto bytes = page.of(profile.bitmap_of(function));
  return {bytes.begin(), bytes.end()};
}

std::vector<json::ValueSite> sites_json(const Profile& profile, const Function& function,
                                        Page page) {
  std::vector<json::ValueSite> list;
  for (const ValueKind kind : kValueKinds) {
    const auto sites = profile.sites_of(function, kind);
    for (const Site& site : page.of(sites)) {
      list.push_back(site_json(profile, kind, &site - sites.data(), site));
    }
    page.count -= page.of(sites).size();
    page.first -= std::min<uint64_t>(page.first, sites.size());
  }
  return list;
}

}  // namespace proflens
