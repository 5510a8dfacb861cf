#pragma once

#include <optional>
#include <string>
#include <vector>

#include "instr/compare/diff.hpp"
#include "tables/listing.hpp"

namespace proflens {

constexpr json::Ids json_ids(ChangeKind) { return {"ChangeStatus", kChangeKindIds}; }

namespace json {

/// About the whole of a comparison.
struct Figures {
  struct Share {
    uint64_t functions = 0;
    double base_share = 0;
    double new_share = 0;
    JSON_FIELDS(StatusFigures, functions, base_share, new_share)
  };

  Layer layer{};
  double overlap = 0;
  Count base_total{};
  Count new_total{};
  std::optional<double> total_ratio;
  /// The part of the base's counts that stale functions hold.
  double discarded_share = 0;
  ById<ChangeKind, Share> statuses;
  JSON_FIELDS(Figures, layer, overlap, base_total, new_total, total_ratio, discarded_share,
              statuses)
};

struct ChangeRow {
  uint32_t id = 0;
  std::string_view name;
  std::string function;
  ChangeKind status{};
  std::optional<std::string> base_hash;
  std::optional<std::string> new_hash;
  std::optional<Count> base_total;
  std::optional<Count> new_total;
  double share_of_difference = 0;
  /// Of all the counts of the base.
  double share_lost = 0;
  Omittable<std::string_view> base_name;
  Omittable<std::string_view> renamed_by;
  JSON_FIELDS(ChangeRow, id, name, function, status, base_hash, new_hash, base_total, new_total,
              share_of_difference, share_lost, base_name, renamed_by)
};

struct CounterRow {
  uint64_t counter = 0;
  std::optional<Count> base;
  std::optional<double> base_share;
  std::optional<Count> new_;
  std::optional<double> new_share;
  /// Of a line of a sample profile.
  Omittable<std::string> place;
  JSON_FIELDS(CounterRow, counter, base, base_share, new_, new_share, place)
};

}  // namespace json

struct ChangeQuery {
  /// Found in either stored name, or in the demangled one.
  std::string search;
  /// Without one: every function that differs, or any that a search finds.
  std::optional<ChangeKind> kind;
  /// By the counts lost, and not by the share of the difference.
  bool by_loss = false;
  bool operator==(const ChangeQuery&) const = default;
};

/// Indices into the changes.
std::vector<uint32_t> select_changes(const Diff& diff, const ChangeQuery& query);

json::Figures diff_json(const Diff& diff);
Listing<json::ChangeRow> change_listing(const Diff& diff, std::span<const uint32_t> changes,
                                        bool by_loss = false);
/// One function's counters, side by side.
Listing<json::CounterRow> counter_listing(const Diff& diff, const Change& change);

}  // namespace proflens
