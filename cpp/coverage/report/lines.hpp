#pragma once

#include <span>
#include <string>
#include <vector>

#include "coverage/report/figures.hpp"
#include "coverage/segments.hpp"

// Lines are kept as ranges throughout, since one region can span millions.
namespace proflens::coverage::report {

struct LineRange {
  uint32_t first = 0;
  uint32_t last = 0;
  JSON_FIELDS(LineRange, first, last)

  uint64_t size() const { return uint64_t{last} - first + 1; }
  bool operator==(const LineRange&) const = default;
};

/// Rising, with a gap between any two.
using LineSet = std::vector<LineRange>;

/// The range starts no earlier than the set's last one.
void append(LineSet& set, LineRange range);
/// Of ranges in any order, which may overlap.
LineSet united(std::vector<LineRange> ranges);
bool contains(const LineSet& set, uint32_t line);
uint64_t size_of(const LineSet& set);
LineSet complement_of(const LineSet& set);
/// "7", or "7-9".
std::string text_of(LineRange range);

/// Lines with code that ran equally often.
struct CountedLines {
  LineRange range;
  uint64_t count = 0;
  bool operator==(const CountedLines&) const = default;
};

/// Rising.
using LineCounts = std::vector<CountedLines>;

LineCounts line_counts_of(std::span<const Segment> segments);
/// Null if the line has no code.
const CountedLines* find_line(const LineCounts& lines, uint32_t line);
LineCounts within(const LineCounts& lines, const LineSet& set);
Figure figure_of(const LineCounts& lines);
LineSet covered_of(const LineCounts& lines);
LineSet missed_of(const LineCounts& lines);

/// For people: two ranges become one if none of `lines` lies between them.
LineSet bridged(const LineSet& set, const LineCounts& lines);

}  // namespace proflens::coverage::report
