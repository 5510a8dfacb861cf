#include "instr/explore/function_table.hpp"

#include "instr/explore/totals.hpp"

namespace proflens {
namespace {

uint64_t number_to_sort_by(const Profile& profile, const Function& function, SortKey key) {
  if (key == SortKey::Counters) return function.counter_count;
  const FunctionTotals totals = totals_of(profile, function);
  return key == SortKey::First ? totals.first : key == SortKey::Max ? totals.max : totals.total;
}

}  // namespace

bool passes(FunctionFilter filter, const Function& function, Explorer& explorer) {
  const Profile& profile = explorer.profile();
  const Layer layer = layer_of(profile, function);
  if (filter == FunctionFilter::All) return true;
  if (filter == FunctionFilter::Plain) return layer == Layer::Plain;
  if (filter == FunctionFilter::ContextSensitive) return layer == Layer::ContextSensitive;
  if (filter == FunctionFilter::NeverRun)
    return explorer.execution().is_listed_as_never_run(function);
  if (profile.is_pseudo(function)) return profile.counters_of(function)[0] == kPseudoHot;
  const uint64_t max = totals_of(profile, function).max;
  return max > 0 && max >= explorer.working_set(layer).hot_threshold;
}

FunctionTable::FunctionTable(Explorer& explorer)
    : explorer_(explorer),
      rows_(explorer.profile().functions.size(), names_in(explorer.profile())) {}

std::span<const uint32_t> FunctionTable::select(const FunctionQuery& query) {
  if (query_ == query) return selected_;
  if (!query_ || query_->sort != query.sort || query_->descending != query.descending) {
    sorted_ = sorted(query.sort, query.descending);
  }
  selected_ = sorted_;
  if (query.filter != FunctionFilter::All || query.layer) {
    const Profile& profile = explorer_.profile();
    std::erase_if(selected_, [&](uint32_t i) {
      const Function& function = profile.functions[i];
      return (query.layer && query.layer != layer_of(profile, function)) ||
             !passes(query.filter, function, explorer_);
    });
  }
  rows_.keep_matches(query.search, selected_);
  query_ = query;
  return selected_;
}

RowNumbers FunctionTable::sorted(SortKey key, bool descending) {
  if (key == SortKey::File) return rows_.in_order(descending);
  if (key == SortKey::Name) return rows_.by_name(descending);
  const Profile& profile = explorer_.profile();
  return rows_.by_weight(
      [&](uint32_t i) { return number_to_sort_by(profile, profile.functions[i], key); },
      descending);
}

}  // namespace proflens
