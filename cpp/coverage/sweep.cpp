#include "coverage/sweep.hpp"

#include <algorithm>
#include <functional>

namespace proflens::coverage {
namespace {

Position position_of(uint64_t place) {
  return {static_cast<uint32_t>(place >> 32), static_cast<uint32_t>(place)};
}

}  // namespace

std::vector<Segment>& Sweep::run(uint64_t largest_count) {
  sort();
  combine(largest_count);
  segments_.clear();
  segments_.reserve(2 * stretches_.size());
  for (size_t index = 0; index < stretches_.size(); ++index) {
    close_until(stretches_[index].start);
    begin(index);
  }
  close_until(kNever - 1);
  stretches_.clear();
  return segments_;
}

/// Outer ones first. Compilers sort by start, so insertion does it, unless that moves too many.
void Sweep::sort() {
  const auto comes_first = [](const Stretch& a, const Stretch& b) {
    if (a.start != b.start) return a.start < b.start;
    return a.end != b.end ? a.end > b.end : a.kind < b.kind;
  };
  const size_t most_moves = 8 * stretches_.size();
  for (size_t next = 1, moves = 0; next < stretches_.size(); ++next) {
    for (size_t at = next; at > 0 && comes_first(stretches_[at], stretches_[at - 1]); --at) {
      std::swap(stretches_[at], stretches_[at - 1]);
      if (++moves > most_moves) {
        std::ranges::stable_sort(stretches_, comes_first);
        return;
      }
    }
  }
}

/// Those with one range become one.
void Sweep::combine(uint64_t largest_count) {
  size_t kept = 0;
  for (const Stretch& next : stretches_) {
    Stretch* const last = kept > 0 ? &stretches_[kept - 1] : nullptr;
    if (last == nullptr || last->start != next.start || last->end != next.end) {
      stretches_[kept++] = {next.start, next.end, std::min(next.count, largest_count), next.kind};
    } else if (last->kind == next.kind) {
      last->count = std::min(last->count + next.count, largest_count);
    }
  }
  stretches_.resize(kept);
}

inline void Sweep::begin(size_t index) {
  const Stretch& stretch = stretches_[index];
  const bool is_last = index + 1 == stretches_.size();
  const bool is_entry = stretch.kind != RegionKind::Gap;
  if (stretch.start != stretch.end) {
    if (is_last || stretches_[index + 1].start != stretch.start)
      emit(stretch.start, stretch, is_entry);
    open_.push_back(index);
    if (nested_.empty() || stretch.end <= nested_.back().first) {
      nested_.emplace_back(stretch.end, index);
    } else {
      crossing_.emplace_back(stretch.end, index);
      std::ranges::push_heap(crossing_, std::greater());
    }
  } else if (is_last || stretch.kind == RegionKind::Skipped) {
    segments_.push_back({.start = position_of(stretch.start), .is_entry = is_entry});
    if (!open_.empty()) emit(stretch.start, stretches_[open_.back()], false);
  } else {
    emit(stretch.start, open_.empty() ? stretch : stretches_[open_.back()], is_entry);
  }
}

inline Sweep::Place Sweep::next_end() const {
  return std::min(nested_.empty() ? kNever : nested_.back().first,
                  crossing_.empty() ? kNever : crossing_.front().first);
}

/// Of all that end first, it gives the one that was opened last.
inline const Sweep::Stretch& Sweep::close_next() {
  const Place end = next_end();
  size_t index = 0;
  for (; !nested_.empty() && nested_.back().first == end; nested_.pop_back())
    index = std::max(index, nested_.back().second);
  for (; !crossing_.empty() && crossing_.front().first == end; crossing_.pop_back()) {
    index = std::max(index, crossing_.front().second);
    std::ranges::pop_heap(crossing_, std::greater());
  }
  return stretches_[index];
}

inline void Sweep::close_until(Place place) {
  if (next_end() > place) return;
  Place end = close_next().end;
  while (next_end() <= place) {
    const Stretch& next = close_next();
    emit(std::exchange(end, next.end), next, false);
  }
  while (!open_.empty() && stretches_[open_.back()].end <= place) open_.pop_back();
  if (end == place) return;
  if (open_.empty()) {
    segments_.push_back({.start = position_of(end)});
  } else {
    emit(end, stretches_[open_.back()], false);
  }
}

inline void Sweep::emit(Place start, const Stretch& stretch, bool is_entry) {
  const bool has_count = stretch.kind != RegionKind::Skipped;
  if (!is_entry && !segments_.empty()) {
    const Segment& last = segments_.back();
    if (!last.is_entry && last.has_count == has_count && last.count == stretch.count) return;
  }
  segments_.push_back({position_of(start), has_count ? stretch.count : 0, has_count, is_entry,
                       stretch.kind == RegionKind::Gap});
}

}  // namespace proflens::coverage
