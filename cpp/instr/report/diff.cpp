#include "instr/report/diff.hpp"

#include <algorithm>

#include "base/diagnostics/wording.hpp"
#include "base/names/symbol_name.hpp"
#include "instr/compare/renames.hpp"

namespace proflens {
namespace {

bool is_found(const Diff& diff, const Change& change, std::string_view search) {
  const std::string_view name = diff.name_of(change);
  return name.contains(search) ||
         (change.has_new_name() && diff.before().name_of(*change.before).contains(search)) ||
         function_label(name).contains(search);
}

json::ChangeRow change_row(const Diff& diff, uint32_t index) {
  const Change& change = diff.changes()[index];
  json::ChangeRow row{.id = index,
                      .name = diff.name_of(change),
                      .function = function_label(diff.name_of(change)),
                      .status = change.kind,
                      .share_of_difference = diff.share_of_difference(change),
                      .share_lost = fraction(change.lost, diff.before().total())};
  if (change.before != nullptr) {
    row.base_hash = hex_word(change.before->hash);
    row.base_total = Count{change.before->total};
  }
  if (change.after != nullptr) {
    row.new_hash = hex_word(change.after->hash);
    row.new_total = Count{change.after->total};
  }
  if (change.has_new_name()) {
    row.base_name = diff.before().name_of(*change.before);
    row.renamed_by = difference_between(*row.base_name, row.name);
  }
  return row;
}

}  // namespace

std::vector<uint32_t> select_changes(const Diff& diff, const ChangeQuery& query) {
  const auto changes = diff.changes();
  std::vector<uint32_t> selected;
  for (uint32_t index = 0; index < changes.size(); ++index) {
    const Change& change = changes[index];
    const bool is_wanted = query.kind ? change.kind == query.kind
                                      : change.kind != ChangeKind::Same || !query.search.empty();
    if (is_wanted && (query.search.empty() || is_found(diff, change, query.search)))
      selected.push_back(index);
  }
  if (query.by_loss) {
    std::vector<std::pair<uint64_t, uint32_t>> keyed;
    keyed.reserve(selected.size());
    for (const uint32_t index : selected) keyed.emplace_back(~changes[index].lost, index);
    std::ranges::sort(keyed);
    for (size_t rank = 0; rank < keyed.size(); ++rank) selected[rank] = keyed[rank].second;
  }
  return selected;
}

json::Figures diff_json(const Diff& diff) {
  const uint64_t before = diff.before().total();
  const uint64_t after = diff.after().total();
  json::Figures figures{
      .layer = diff.layer(),
      .overlap = std::min(diff.overlap(), 1.0),
      .base_total = {before},
      .new_total = {after},
      .discarded_share = fraction(diff.tally(ChangeKind::Stale).total_before, before)};
  if (before > 0) figures.total_ratio = fraction(after, before);
  for (size_t kind = 0; kind < kChangeKindIds.size(); ++kind) {
    const ChangeTally& tally = diff.tally(static_cast<ChangeKind>(kind));
    figures.statuses.push_back({tally.functions, fraction(tally.total_before, before),
                                fraction(tally.total_after, after)});
  }
  return figures;
}

Listing<json::ChangeRow> change_listing(const Diff& diff, std::span<const uint32_t> changes,
                                        bool by_loss) {
  using enum ColumnType;
  return {{{"function", "Function", Function},
           {"name", "Stored name", Detail},
           {"base_name", "Base name", Detail},
           {"status", "Status", Status},
           {"base_hash", "Base hash", Detail},
           {"new_hash", "New hash", Detail},
           {"base_total", "Base", Count},
           {"new_total", "New", Count},
           by_loss ? Column{"share_lost", "Lost, of the base", Share}
                   : Column{"share_of_difference", "Share of difference", Share}},
          changes.size(),
          [&diff, changes](size_t index) { return change_row(diff, changes[index]); }};
}

Listing<json::CounterRow> counter_listing(const Diff& diff, const Change& change) {
  const auto counters = [](const SummedRecord* record) {
    return record != nullptr ? record->counters : std::span<const uint64_t>();
  };
  const auto before = counters(change.before);
  const auto after = counters(change.after);
  using enum ColumnType;
  return {{{"counter", "Counter", Number},
           {"base", "Base", Count},
           {"base_share", "Of base", Share},
           {"new", "New", Count},
           {"new_share", "Of new", Share}},
          std::max(before.size(), after.size()),
          [&diff, before, after](size_t index) {
            json::CounterRow row{index};
            if (index < before.size()) {
              row.base = {before[index]};
              row.base_share = fraction(before[index], diff.before().total());
            }
            if (index < after.size()) {
              row.new_ = {after[index]};
              row.new_share = fraction(after[index], diff.after().total());
            }
            return row;
          }};
}

}  // namespace proflens
