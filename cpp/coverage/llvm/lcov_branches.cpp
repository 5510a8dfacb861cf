#include "coverage/llvm/lcov_branches.hpp"

#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/bytes/numbers.hpp"
#include "coverage/llvm/expansions.hpp"

namespace proflens::coverage::llvm_cov {
namespace {

using PlaceId = uint32_t;

/// llvm-cov places a branch by a path: its own start if it is in the file, or else the starts of
/// the macro uses that lead to it. As nodes of a tree, paths cost the same at any depth.
class Places {
 public:
  static constexpr PlaceId kFile = 0;

  struct Place {
    PlaceId parent = kFile;
    Position start;
    bool has_branch = false;
    LcovBranch sum;
  };

  PlaceId within(PlaceId parent, Position start) {
    const auto [entry, is_new] =
        ids_.try_emplace({parent, start}, static_cast<PlaceId>(places_.size()));
    if (is_new) {
      const uint32_t line = parent == kFile ? start.line : places_[parent].sum.line;
      places_.push_back({.parent = parent, .start = start, .sum = {.line = line}});
    }
    return entry->second;
  }

  Place& operator[](PlaceId id) { return places_[id]; }

  /// By their paths: each before those within it, and siblings by their start.
  std::vector<PlaceId> in_order() const {
    struct Sibling {
      uint64_t start;
      PlaceId id;
    };
    std::vector<uint32_t> ends(places_.size() + 1);
    for (const Place& place : std::span(places_).subspan(1)) ++ends[place.parent + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<Sibling> siblings(places_.size() - 1);
    for (PlaceId id = 1; id < places_.size(); ++id) {
      const Place& place = places_[id];
      siblings[ends[place.parent]++] = {packed(place.start), id};
    }
    std::vector<PlaceId> order;
    order.reserve(places_.size());
    for (std::vector<PlaceId> waiting{kFile}; !waiting.empty();) {
      const PlaceId id = order.emplace_back(waiting.back());
      waiting.pop_back();
      const std::span children(siblings.begin() + (id == kFile ? 0 : ends[id - 1]),
                               siblings.begin() + ends[id]);
      std::ranges::sort(children, {}, &Sibling::start);
      for (size_t index = children.size(); index-- > 0;) waiting.push_back(children[index].id);
    }
    return order;
  }

 private:
  struct Key {
    PlaceId parent;
    Position start;
    bool operator==(const Key&) const = default;
  };
  struct Hash {
    uint64_t operator()(const Key& key) const {
      return packed(key.start) ^ uint64_t { key.parent } * 0x9e3779b97f4a7c15;
    }
  };

  static uint64_t packed(Position at) { return uint64_t{at.line} << 32 | at.column; }

  std::vector<Place> places_{Place{}};
  ankerl::unordered_dense::map<Key, PlaceId, Hash> ids_;
};

/// Calls `visit` with each branch, its place, and the number that breaks a tie within a place.
template <typename Visit>
void place_branches(const Coverage& coverage, FileIndex file, Places& places, const Visit& visit) {
  ExpansionWalk walk;
  uint32_t direct = 0;
  uint32_t expanded = 0;
  for (const uint32_t index : coverage.files[file].functions) {
    const Function& function = coverage.functions[index];
    for (const Branch& branch : function.branches) {
      if (function.files[branch.file_id] == file && !is_constant(branch))
        visit(branch, places.within(Places::kFile, branch.start), direct++);
    }
    if (function.main_file() != file || function.files.size() == 1) continue;
    PlaceId place = Places::kFile;
    const auto enter = [&](const Region& use) { place = places.within(place, use.start); };
    const auto leave = [&](const Region& use) {
      for (const Branch& branch : function.branches_in(use.expanded)) {
        if (!is_constant(branch)) visit(branch, place, expanded);
        ++expanded;
      }
      place = places[place].parent;
    };
    for (const Region& use : expansions_in(function, function.main_file_id))
      walk.from(function, use, enter, leave);
  }
}

std::vector<LcovBranch> unified_branches(const Coverage& coverage, FileIndex file) {
  Places places;
  place_branches(coverage, file, places, [&](const Branch& branch, PlaceId id, uint32_t) {
    Places::Place& place = places[id];
    place.has_branch = true;
    place.sum.if_true = saturating_add(place.sum.if_true, branch.if_true.count);
    place.sum.if_false = saturating_add(place.sum.if_false, branch.if_false.count);
  });
  std::vector<LcovBranch> branches;
  for (const PlaceId id : places.in_order()) {
    if (places[id].has_branch) branches.push_back(places[id].sum);
  }
  return branches;
}

std::vector<LcovBranch> separate_branches(const Coverage& coverage, FileIndex file) {
  struct Placed {
    PlaceId place;
    uint32_t number;
    const Branch* branch;
  };
  Places places;
  std::vector<Placed> all;
  place_branches(coverage, file, places, [&](const Branch& branch, PlaceId id, uint32_t number) {
    all.push_back({id, number, &branch});
  });
  const std::vector<PlaceId> order = places.in_order();
  std::vector<uint32_t> ranks(order.size());
  for (uint32_t rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;
  std::ranges::stable_sort(
      all, {}, [&](const Placed& one) { return std::pair(ranks[one.place], one.number); });
  std::vector<LcovBranch> branches;
  branches.reserve(all.size());
  for (const auto& [place, number, branch] : all)
    branches.push_back({places[place].sum.line, branch->if_true.count, branch->if_false.count});
  return branches;
}

}  // namespace

std::vector<LcovBranch> lcov_branches(const Coverage& coverage, FileIndex file, bool unify) {
  return unify ? unified_branches(coverage, file) : separate_branches(coverage, file);
}

}  // namespace proflens::coverage::llvm_cov
