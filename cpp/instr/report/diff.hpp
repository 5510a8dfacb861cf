#pragma once

#include <optional>
#include <string>
#include <vector>

#include "instr/compare/diff.hpp"
#include "instr/report/listing.hpp"

namespace proflens {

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

/// The reports of both files, and whether they and the comparison passed.
Json verdict_json(const Examination& before, const Examination& after, const Findings& verdict);
/// The figures about the whole.
Json diff_json(const Diff& diff);
Listing change_listing(const Diff& diff, std::span<const uint32_t> changes);
/// One function's counters, side by side.
Listing counter_listing(const Diff& diff, const Change& change);

}  // namespace proflens
