#include "coverage/llvm/filter.hpp"

#include <algorithm>

namespace proflens::coverage::llvm_cov {
namespace {

bool has_name(const FunctionChooser& filter, std::string_view name) {
  return std::ranges::any_of(filter.names,
                             [&](const std::string& part) { return name.contains(part); }) ||
         std::ranges::any_of(filter.patterns,
                             [&](const Pattern& pattern) { return pattern.is_found_in(name); });
}

bool passes(Tally tally, std::optional<double> below, std::optional<double> above) {
  return (below && tally.percent() < *below) || (above && tally.percent() > *above);
}

}  // namespace

Choice FunctionChooser::choice() const {
  const bool asks_name = !names.empty() || !patterns.empty();
  const bool asks_share = thresholds.regions_below || thresholds.regions_above ||
                          thresholds.lines_below || thresholds.lines_above;
  if (!asks_name && !asks_share) return {};
  return [this, asks_name, asks_share](const Function& function) {
    if (asks_name && !has_name(*this, function.name)) return false;
    if (!asks_share) return true;
    const Summary summary = summarise(function);
    return passes(summary.regions, thresholds.regions_below, thresholds.regions_above) ||
           passes(summary.lines, thresholds.lines_below, thresholds.lines_above);
  };
}

}  // namespace proflens::coverage::llvm_cov
