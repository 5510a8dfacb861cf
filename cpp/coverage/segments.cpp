#include "coverage/segments.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace proflens::coverage {
namespace {

/// A position as one number, which sorts faster.
using Place = uint64_t;

Place place_of(Position position) { return uint64_t{position.line} << 32 | position.column; }

Position position_of(Place place) {
  return {static_cast<uint32_t>(place >> 32), static_cast<uint32_t>(place)};
}

struct Stretch {
  Place start;
  Place end;
  uint64_t count;
  RegionKind kind;
};

Stretch stretch_of(const Region& region) {
  return {place_of(region.start), place_of(region.end), region.count, region.kind};
}

/// Outer ones first. Those with one range, as a template's instantiations have, become one.
void sort_and_combine(std::vector<Stretch>& stretches, uint64_t largest_count) {
  const auto comes_first = [](const Stretch& a, const Stretch& b) {
    if (a.start != b.start) return a.start < b.start;
    return a.end != b.end ? a.end > b.end : a.kind < b.kind;
  };
  // Each function's are almost in order, which suits a merge sort and not a quicksort.
  if (!std::ranges::is_sorted(stretches, comes_first))
    std::ranges::stable_sort(stretches, comes_first);
  size_t kept = 0;
  for (const Stretch& next : stretches) {
    Stretch* const last = kept > 0 ? &stretches[kept - 1] : nullptr;
    if (last == nullptr || last->start != next.start || last->end != next.end) {
      stretches[kept] = next;
      stretches[kept++].count = std::min(next.count, largest_count);
    } else if (last->kind == next.kind) {
      last->count = std::min(last->count + next.count, largest_count);
    }
  }
  stretches.resize(kept);
}

/// Goes through a source once, with the stretches that are open at each place.
class Sweep {
 public:
  explicit Sweep(std::span<const Stretch> sorted) : stretches_(sorted) {
    segments_.reserve(2 * sorted.size());
  }

  std::vector<Segment> run() && {
    for (size_t index = 0; index < stretches_.size(); ++index) {
      close_until(stretches_[index].start);
      begin(index);
    }
    close_until(UINT64_MAX);
    return std::move(segments_);
  }

 private:
  void begin(size_t index) {
    const Stretch& stretch = stretches_[index];
    const bool is_last = index + 1 == stretches_.size();
    const bool is_entry = stretch.kind != RegionKind::Gap;
    if (stretch.start != stretch.end) {
      if (is_last || stretches_[index + 1].start != stretch.start)
        add(stretch.start, stretch, is_entry);
      open_.push_back(index);
      ends_.emplace_back(stretch.end, index);
      std::ranges::push_heap(ends_, std::greater());
    } else if (is_last || stretch.kind == RegionKind::Skipped) {
      segments_.push_back({.start = position_of(stretch.start), .is_entry = is_entry});
      if (!open_.empty()) add(stretch.start, stretches_[open_.back()], false);
    } else {
      add(stretch.start, open_.empty() ? stretch : stretches_[open_.back()], is_entry);
    }
  }

  bool closes_by(Place place) const { return !ends_.empty() && ends_.front().first <= place; }

  /// Of all that end first, it gives the one that was opened last.
  const Stretch& close_next() {
    const Place end = ends_.front().first;
    size_t index = 0;
    while (closes_by(end)) {
      std::ranges::pop_heap(ends_, std::greater());
      index = ends_.back().second;
      ends_.pop_back();
    }
    return stretches_[index];
  }

  void close_until(Place place) {
    if (!closes_by(place)) return;
    Place end = close_next().end;
    while (closes_by(place)) {
      const Stretch& next = close_next();
      add(std::exchange(end, next.end), next, false);
    }
    while (!open_.empty() && stretches_[open_.back()].end <= place) open_.pop_back();
    if (end == place) return;
    if (open_.empty()) {
      segments_.push_back({.start = position_of(end)});
    } else {
      add(end, stretches_[open_.back()], false);
    }
  }

  void add(Place start, const Stretch& stretch, bool is_entry) {
    const bool has_count = stretch.kind != RegionKind::Skipped;
    if (!is_entry && !segments_.empty()) {
      const Segment& last = segments_.back();
      if (!last.is_entry && last.has_count == has_count && last.count == stretch.count) return;
    }
    segments_.push_back({position_of(start), has_count ? stretch.count : 0, has_count, is_entry,
                         stretch.kind == RegionKind::Gap});
  }

  std::span<const Stretch> stretches_;
  /// In the order of their opening. Where stretches cross, closed ones lie under the top.
  std::vector<size_t> open_;
  /// A heap of the open ones, with the earliest end in front.
  std::vector<std::pair<Place, size_t>> ends_;
  std::vector<Segment> segments_;
};

std::vector<Segment> sweep(std::vector<Stretch>& stretches, uint64_t largest_count) {
  sort_and_combine(stretches, largest_count);
  return Sweep(stretches).run();
}

LineRun run_of(uint32_t first, uint32_t last, std::span<const Segment> own,
               const Segment* carried) {
  LineRun run{.first = first, .last = last, .segments = own, .carried = carried};
  const bool begins_skipped = !own.empty() && own.front().is_entry && !own.front().has_count;
  run.is_mapped = !begins_skipped && carried != nullptr && carried->has_count;
  uint64_t count = carried != nullptr ? carried->count : 0;
  size_t entries = 0;
  for (const Segment& segment : own) {
    if (!segment.is_entry || !segment.has_count) continue;
    run.is_mapped = true;
    if (segment.is_gap) continue;
    ++entries;
    count = std::max(count, segment.count);
  }
  run.count = run.is_mapped ? count : 0;
  run.has_several_regions = entries > 1;
  return run;
}

}  // namespace

std::vector<Segment> segments_of(const Coverage& coverage, FileIndex file, ByteCounts bytes) {
  std::vector<Stretch> stretches;
  for (const uint32_t index : coverage.files[file].functions) {
    const Function& function = coverage.functions[index];
    for (const Region& region : function.regions) {
      if (function.files[region.file_id] == file) stretches.push_back(stretch_of(region));
    }
  }
  const bool is_capped = coverage.is_single_byte && bytes == ByteCounts::AtMostOne;
  return sweep(stretches, is_capped ? 1 : INT64_MAX);
}

std::vector<Segment> segments_of(const Function& function, FileId id) {
  const auto regions = function.regions_in(id);
  std::vector<Stretch> stretches(regions.size());
  std::ranges::transform(regions, stretches.begin(), stretch_of);
  return sweep(stretches, INT64_MAX);
}

std::vector<LineRun> lines_of(std::span<const Segment> segments) {
  std::vector<LineRun> runs;
  runs.reserve(segments.size() + 1);
  const Segment* carried = nullptr;
  while (!segments.empty()) {
    const uint32_t line = segments.front().start.line;
    if (!runs.empty() && runs.back().last + 1 < line)
      runs.push_back(run_of(runs.back().last + 1, line - 1, {}, carried));
    size_t size = 1;
    while (size < segments.size() && segments[size].start.line == line) ++size;
    runs.push_back(run_of(line, line, segments.first(size), carried));
    carried = &segments[size - 1];
    segments = segments.subspan(size);
  }
  return runs;
}

}  // namespace proflens::coverage
