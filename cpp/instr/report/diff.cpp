#include "instr/report/diff.hpp"

#include <algorithm>

#include "base/diagnostics/wording.hpp"
#include "instr/compare/renames.hpp"
#include "instr/report/labels.hpp"

namespace proflens {
namespace {

bool is_found(const Diff& diff, const Change& change, std::string_view search) {
  const std::string_view name = diff.name_of(change);
  return name.contains(search) ||
         (change.has_new_name() && diff.before().name_of(*change.before).contains(search)) ||
         function_label(name).contains(search);
}

Json change_row(const Diff& diff, uint32_t index) {
  const Change& change = diff.changes()[index];
  const auto hash = [](const SummedRecord* record) {
    return record != nullptr ? Json(hex_word(record->hash)) : Json();
  };
  const auto total = [](const SummedRecord* record) {
    return record != nullptr ? count_json(record->total) : Json();
  };
  Json row{{"id", index},
           {"name", diff.name_of(change)},
           {"function", function_label(diff.name_of(change))},
           {"status", kChangeKindIds[std::to_underlying(change.kind)]},
           {"base_hash", hash(change.before)},
           {"new_hash", hash(change.after)},
           {"base_total", total(change.before)},
           {"new_total", total(change.after)},
           {"share_of_difference", diff.share_of_difference(change)}};
  if (change.has_new_name()) {
    const std::string_view old_name = diff.before().name_of(*change.before);
    row["base_name"] = old_name;
    row["renamed_by"] = difference_between(old_name, diff.name_of(change));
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
                                      : change.kind != ChangeKind::Same || change.distance > 0 ||
                                            !query.search.empty();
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

Json verdict_json(const Examination& before, const Examination& after, const Findings& verdict) {
  const bool has_failed = before.findings.reaches(Severity::Error) ||
                          after.findings.reaches(Severity::Error) ||
                          verdict.reaches(Severity::Error);
  Json json{{"schema", kJsonSchema},
            {"base", file_json(before)},
            {"new", file_json(after)},
            {"passed", !has_failed}};
  add_findings(json, verdict);
  return json;
}

Json diff_json(const Diff& diff) {
  const uint64_t before = diff.before().total();
  const uint64_t after = diff.after().total();
  Json json{{"layer", name_of(diff.layer())},
            {"overlap", std::min(diff.overlap(), 1.0)},
            {"base_total", count_json(before)},
            {"new_total", count_json(after)},
            {"total_ratio", before > 0 ? Json(fraction(after, before)) : Json()},
            {"discarded_share", fraction(diff.tally(ChangeKind::Stale).total_before, before)}};
  for (size_t kind = 0; kind < kChangeKindIds.size(); ++kind) {
    const ChangeTally& tally = diff.tally(static_cast<ChangeKind>(kind));
    json["statuses"][kChangeKindIds[kind]] = {{"functions", tally.functions},
                                              {"base_share", fraction(tally.total_before, before)},
                                              {"new_share", fraction(tally.total_after, after)}};
  }
  return json;
}

Listing change_listing(const Diff& diff, std::span<const uint32_t> changes) {
  return {{{"function", "Function", "function"},
           {"name", "Stored name", "detail"},
           {"base_name", "Base name", "detail"},
           {"status", "Status", "status"},
           {"base_hash", "Base hash", "detail"},
           {"new_hash", "New hash", "detail"},
           {"base_total", "Base", "count"},
           {"new_total", "New", "count"},
           {"share_of_difference", "Share of difference", "share"}},
          changes.size(),
          [&diff, changes](size_t index) { return change_row(diff, changes[index]); }};
}

Listing counter_listing(const Diff& diff, const Change& change) {
  const auto counters = [](const SummedRecord* record) {
    return record != nullptr ? record->counters : std::span<const uint64_t>();
  };
  const auto before = counters(change.before);
  const auto after = counters(change.after);
  return {{{"counter", "Counter", "number"},
           {"base", "Base", "count"},
           {"base_share", "Of base", "share"},
           {"new", "New", "count"},
           {"new_share", "Of new", "share"}},
          std::max(before.size(), after.size()),
          [&diff, before, after](size_t index) {
            Json row{{"counter", index}};
            const auto add = [&](const std::string& side, std::span<const uint64_t> own,
                                 uint64_t whole) {
              row[side] = index < own.size() ? count_json(own[index]) : Json();
              row[side + "_share"] =
                  index < own.size() ? Json(fraction(own[index], whole)) : Json();
            };
            add("base", before, diff.before().total());
            add("new", after, diff.after().total());
            return row;
          }};
}

}  // namespace proflens
