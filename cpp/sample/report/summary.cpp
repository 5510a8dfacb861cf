#include "sample/report/summary.hpp"

#include <algorithm>

#include "base/diagnostics/wording.hpp"
#include "sample/model/summary.hpp"

namespace proflens::sample {

std::string traits_label(const Profile& profile) {
  std::vector<std::string> labels;
  for (const TraitDescription& trait : kTraits) {
    if (profile.has(trait.trait)) labels.emplace_back(trait.label);
  }
  return listed(labels);
}

json::SampleSummary summary_json(const Profile& profile) {
  json::SampleSummary summary{.functions = profile.functions.size(),
                              .hot_threshold = {summary_of(profile).hot_threshold()},
                              .symbols = profile.symbols.size()};
  for (const TraitDescription& trait : kTraits) {
    if (profile.has(trait.trait)) summary.flags.push_back(trait.id);
  }
  for (const Function& function : profile.functions) {
    const LineTotals totals = function.body().line_totals();
    summary.inlined_callees += totals.callees;
    summary.lines += totals.lines;
    summary.total_samples.value = saturating_add(summary.total_samples.value, totals.samples);
    summary.max_samples.value = std::max(summary.max_samples.value, totals.largest);
  }
  if (!summary.flags.empty()) summary.properties.push_back({"Has", traits_label(profile)});
  summary.properties.push_back(
      {"Hot from", counted(summary.hot_threshold.value, "sample") + " on one line"});
  if (summary.symbols > 0)
    summary.properties.push_back({"Symbols of the program", std::to_string(summary.symbols)});
  return summary;
}

}  // namespace proflens::sample
