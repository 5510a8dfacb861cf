#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "instr/compare/summed_records.hpp"

namespace proflens {

/// A stale function has another hash or number of counters, so a compiler discards its counts.
enum class ChangeKind : uint8_t { Same, Changed, Stale, Renamed, Added, Removed };
inline constexpr std::array<std::string_view, 6> kChangeKindIds = {"same",    "changed", "stale",
                                                                   "renamed", "added",   "removed"};

/// One function in both profiles. An added or a removed one lacks a side.
struct Change {
  const SummedRecord* before;
  const SummedRecord* after;
  ChangeKind kind;
  /// How much of either profile it keeps from overlapping, as the mean of the two.
  double distance = 0;
  /// By how much its total fell.
  uint64_t lost = 0;

  uint64_t total_before() const { return before != nullptr ? before->total : 0; }
  uint64_t total_after() const { return after != nullptr ? after->total : 0; }
  /// Also true of a stale function that was renamed too.
  bool has_new_name() const {
    return (kind == ChangeKind::Renamed || kind == ChangeKind::Stale) &&
           before->name_ref != after->name_ref;
  }
};

struct ChangeTally {
  uint64_t functions = 0;
  uint64_t total_before = 0;
  uint64_t total_after = 0;
};

/// Compares one layer of two profiles, which must outlive it.
class Diff {
 public:
  Diff(const Profile& before, const Profile& after, Layer layer);

  const SummedRecords& before() const { return before_; }
  const SummedRecords& after() const { return after_; }
  Layer layer() const { return layer_; }
  /// LLVM's score, from 0 to 1.
  double overlap() const { return overlap_; }
  /// By falling distance.
  std::span<const Change> changes() const { return changes_; }
  const ChangeTally& tally(ChangeKind kind) const { return tallies_[std::to_underlying(kind)]; }
  /// The part of the whole difference that this function explains.
  double share_of_difference(const Change& change) const {
    return distance_ > 0 ? change.distance / distance_ : 0;
  }
  /// Its newer name, if it has two.
  std::string_view name_of(const Change& change) const {
    return change.after != nullptr ? after_.name_of(*change.after)
                                   : before_.name_of(*change.before);
  }

 private:
  using Records = std::vector<const SummedRecord*>;

  void pair_same_name(std::span<const SummedRecord> before, std::span<const SummedRecord> after);
  void pair_renamed(const Records& only_before, const Records& only_after);
  void pair_by_path(Records& older, Records& newer);
  void add(const SummedRecord* before, const SummedRecord* after, ChangeKind kind);

  SummedRecords before_;
  SummedRecords after_;
  Layer layer_;
  std::vector<Change> changes_;
  std::array<ChangeTally, kChangeKindIds.size()> tallies_;
  double overlap_ = 0;
  double distance_ = 0;
};

/// The plain one, unless neither profile has plain records.
Layer layer_to_compare(const Profile& before, const Profile& after);

}  // namespace proflens
