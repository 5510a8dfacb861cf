#include "sample/model/body.hpp"

#include <algorithm>

#include "base/bytes/numbers.hpp"

namespace proflens::sample {

uint64_t Body::value_of(EntryKind kind) const {
  for (const Entry& entry : entries_.subspan(1)) {
    if (entry.kind >= kind) return entry.kind == kind ? entry.value : 0;
  }
  return 0;
}

std::span<const Entry> Body::line_entries() const {
  const auto first = std::find_if(entries_.begin() + 1, entries_.end(),
                                  [](const Entry& entry) { return entry.kind >= EntryKind::Line; });
  return {first, std::find_if(first, entries_.end(),
                              [](const Entry& entry) { return entry.kind > EntryKind::Target; })};
}

uint64_t Body::line_count() const {
  return std::ranges::count(line_entries(), EntryKind::Line, &Entry::kind);
}

std::vector<Body> Body::callees() const {
  std::vector<Body> callees;
  for (std::span rest(line_entries().end(), entries_.end());
       !rest.empty() && rest[0].kind == EntryKind::Callee;) {
    if (callees.empty()) callees.reserve(8);
    rest = rest.subspan(callees.emplace_back(rest).entries_.size());
  }
  return callees;
}

std::span<const Entry> Body::types() const {
  size_t first = entries_.size();
  while (entries_[first - 1].kind == EntryKind::Type &&
         entries_[first - 1].depth == entries_[0].depth + 1) {
    --first;
  }
  return entries_.subspan(first);
}

std::span<const Entry> Body::types_at(Place place) const {
  // What a callee holds lies before them all, so they can be found without a pass over them.
  const auto is_before = [&](const Entry& entry) {
    return entry.kind != EntryKind::Type || entry.depth != entries_[0].depth + 1 ||
           entry.place < place;
  };
  if (is_before(entries_.back())) return {};
  const auto first = std::ranges::partition_point(entries_, is_before);
  return {first, std::find_if(first, entries_.end(),
                              [&](const Entry& entry) { return entry.place != place; })};
}

LineTotals Body::line_totals(uint64_t hot_threshold) const {
  LineTotals totals;
  for (const Entry& entry : entries_.subspan(1)) {
    if (entry.kind == EntryKind::Callee) ++totals.callees;
    if (entry.kind != EntryKind::Line) continue;
    ++totals.lines;
    totals.samples = saturating_add(totals.samples, entry.value);
    totals.largest = std::max(totals.largest, entry.value);
    if (entry.value >= hot_threshold) ++totals.hot_lines;
  }
  return totals;
}

uint64_t Body::estimated_entries(bool trusts_head) const {
  if (trusts_head && head() > 0) return head();
  const auto lines = line_entries();
  const std::vector<Body> inlined = callees();
  uint64_t count = 0;
  if (!lines.empty() && (inlined.empty() || lines[0].place < inlined[0].place())) {
    count = lines[0].value;
  } else {
    for (const Body& callee : inlined) {
      if (callee.place() == inlined[0].place())
        count = saturating_add(count, callee.estimated_entries(trusts_head));
    }
  }
  return count > 0 || total() == 0 ? count : 1;
}

}  // namespace proflens::sample
