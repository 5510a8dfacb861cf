#include "instr/merge/selection.hpp"

#include <algorithm>
#include <utility>

#include "base/names/name_filter.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/model/name_order.hpp"

namespace proflens {
namespace {

bool has_data(const Profile& profile, const Function& function) {
  const auto is_set = [](uint64_t value) { return value != 0; };
  return std::ranges::any_of(profile.counters_of(function), is_set) ||
         std::ranges::any_of(profile.bitmap_of(function), is_set);
}

}  // namespace

void select_functions(const MergeOptions& options, Profile& profile, Account& account) {
  std::vector<std::string> filters;
  if (options.sparse) filters.emplace_back("`--sparse`");
  if (!options.function.empty()) filters.emplace_back("`--function`");
  if (!options.no_function.empty()) filters.emplace_back("`--no-function`");
  std::vector<Function>& functions = profile.functions;
  const uint64_t before = functions.size();

  if (!filters.empty()) {
    const NameFilter filter = *NameFilter::compile(options.function, options.no_function);
    size_t kept = 0;
    for (size_t first = 0; first < functions.size();) {
      const auto records = records_from(profile, first);
      first += records.size();
      const auto is_live = [&](const Function& function) { return has_data(profile, function); };
      if (options.sparse && std::ranges::none_of(records, is_live)) continue;
      if (!filter.accepts(profile.name_of(records[0]))) continue;
      for (const Function& function : records) functions[kept++] = function;
    }
    functions.resize(kept);
  }
  const auto went_in = [](const InputAccount& input) { return input.outcome->went_in(); };
  if (!functions.empty() || account.has_memprof() || std::ranges::none_of(account.inputs, went_in))
    return;
  Diagnostic none = Diagnostic(InstrReason::AllFilteredOut).with("functions", before);
  account.findings.add(before > 0 ? std::move(none).with("filters", filters) : std::move(none));
}

}  // namespace proflens
