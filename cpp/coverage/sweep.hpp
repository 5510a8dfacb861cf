#pragma once

#include <span>
#include <utility>
#include <vector>

#include "coverage/segments.hpp"

namespace proflens::coverage {

/// Turns regions into segments, in one pass through a source with those that are open at each
/// place. It can be used again, which saves allocating for each small function.
class Sweep {
 public:
  /// It is fastest if they come almost in the order of the source.
  void add(const Region& region, uint64_t count) {
    stretches_.push_back({place_of(region.start), place_of(region.end), count, region.kind});
  }
  void add(std::span<const Region> regions) {
    for (const Region& region : regions) add(region, region.count);
  }

  /// Of the regions that were added since the last call. They last until the next.
  std::vector<Segment>& run(uint64_t largest_count = INT64_MAX);

 private:
  /// A position as one number, which compares faster.
  using Place = uint64_t;
  /// Where an open stretch ends, and its index.
  using End = std::pair<Place, size_t>;
  static constexpr Place kNever = UINT64_MAX;

  struct Stretch {
    Place start;
    Place end;
    uint64_t count;
    RegionKind kind;
  };

  static Place place_of(Position position) { return Place{position.line} << 32 | position.column; }

  void sort();
  void combine(uint64_t largest_count);
  void begin(size_t index);
  Place next_end() const;
  const Stretch& close_next();
  void close_until(Place place);
  void emit(Place start, const Stretch& stretch, bool is_entry);

  std::vector<Stretch> stretches_;
  /// In the order of their opening. Where stretches cross, closed ones lie under the top.
  std::vector<size_t> open_;
  /// The open ones. Most lie within the one before, and make a stack. The others make a heap.
  std::vector<End> nested_;
  std::vector<End> crossing_;
  std::vector<Segment> segments_;
};

}  // namespace proflens::coverage
