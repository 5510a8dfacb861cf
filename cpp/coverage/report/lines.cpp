#include "coverage/report/lines.hpp"

#include <algorithm>

namespace proflens::coverage::report {
namespace {

/// The first run that does not end before the line.
LineCounts::const_iterator from_line(const LineCounts& lines, uint32_t line) {
  return std::ranges::lower_bound(lines, line, {},
                                  [](const CountedLines& run) { return run.range.last; });
}

/// An end is exclusive, so a region that ends in column 1 has nothing on that line. At the end of
/// an included file there is no such line.
bool is_past_the_code(const LineRun& run) {
  return !run.segments.empty() && run.segments.front().start.column == 1 &&
         std::ranges::none_of(run.segments, &Segment::has_count);
}

LineSet lines_that(const LineCounts& lines, bool ran) {
  LineSet set;
  for (const CountedLines& run : lines) {
    if ((run.count > 0) == ran) append(set, run.range);
  }
  return set;
}

}  // namespace

void append(LineSet& set, LineRange range) {
  if (set.empty() || range.first > uint64_t{set.back().last} + 1) return set.push_back(range);
  set.back().last = std::max(set.back().last, range.last);
}

LineSet united(std::vector<LineRange> ranges) {
  std::ranges::sort(ranges, {}, &LineRange::first);
  LineSet set;
  for (const LineRange range : ranges) append(set, range);
  return set;
}

bool contains(const LineSet& set, uint32_t line) {
  const auto found = std::ranges::lower_bound(set, line, {}, &LineRange::last);
  return found != set.end() && found->first <= line;
}

uint64_t size_of(const LineSet& set) {
  uint64_t size = 0;
  for (const LineRange range : set) size += range.size();
  return size;
}

LineSet complement_of(const LineSet& set) {
  LineSet others;
  uint32_t next = 0;
  for (const LineRange range : set) {
    if (range.first > next) others.push_back({next, range.first - 1});
    if (range.last == UINT32_MAX) return others;
    next = range.last + 1;
  }
  others.push_back({next, UINT32_MAX});
  return others;
}

std::string text_of(LineRange range) {
  return std::to_string(range.first) + (range.size() > 1 ? "-" + std::to_string(range.last) : "");
}

LineCounts line_counts_of(std::span<const Segment> segments) {
  LineCounts lines;
  for (const LineRun& run : lines_of(segments)) {
    if (!run.is_mapped || is_past_the_code(run)) continue;
    if (!lines.empty() && lines.back().count == run.count &&
        lines.back().range.last + 1 == run.first) {
      lines.back().range.last = run.last;
    } else {
      lines.push_back({{run.first, run.last}, run.count});
    }
  }
  return lines;
}

const CountedLines* find_line(const LineCounts& lines, uint32_t line) {
  const auto found = from_line(lines, line);
  return found != lines.end() && found->range.first <= line ? &*found : nullptr;
}

LineCounts within(const LineCounts& lines, const LineSet& set) {
  LineCounts common;
  for (const auto [first, last] : set) {
    for (auto run = from_line(lines, first); run != lines.end() && run->range.first <= last;
         ++run) {
      common.push_back(
          {{std::max(first, run->range.first), std::min(last, run->range.last)}, run->count});
    }
  }
  return common;
}

Figure figure_of(const LineCounts& lines) {
  Figure figure;
  for (const CountedLines& run : lines) figure.add(run.count > 0, run.range.size());
  return figure;
}

LineSet covered_of(const LineCounts& lines) { return lines_that(lines, true); }

LineSet missed_of(const LineCounts& lines) { return lines_that(lines, false); }

LineSet bridged(const LineSet& set, const LineCounts& lines) {
  LineSet joined;
  for (const LineRange range : set) {
    const auto next = joined.empty() ? lines.end() : from_line(lines, joined.back().last + 1);
    if (next != lines.end() && next->range.first >= range.first) {
      joined.back().last = range.last;
    } else {
      joined.push_back(range);
    }
  }
  return joined;
}

}  // namespace proflens::coverage::report
