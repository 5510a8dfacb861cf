#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "coverage/model.hpp"

// From regions, which nest, to the count at each place of a source.
namespace proflens::coverage {

/// It lasts until the next one starts.
struct Segment {
  Position start;
  uint64_t count = 0;
  bool has_count = false;
  /// Whether a region starts here, and does not just go on after an inner one.
  bool is_entry = false;
  bool is_gap = false;
};

/// What single-byte counters give: only whether code ran, or the sums that llvm-cov exports.
enum class ByteCounts { AtMostOne, Summed };

/// Of all that any function has in the file, its macros' definitions included.
std::vector<Segment> segments_of(const Coverage& coverage, FileIndex file,
                                 ByteCounts bytes = ByteCounts::AtMostOne);

/// Of one function's body or of one expansion in it.
std::vector<Segment> segments_of(const Function& function, FileId id);

/// Lines that follow each other and are alike: one on which segments start, or those between two
/// such. A line that is in no run has no code.
struct LineRun {
  uint32_t first = 0;
  uint32_t last = 0;
  uint64_t count = 0;
  /// Whether the lines have code, and so a count.
  bool is_mapped = false;
  /// Whether more than one region with a count starts on the line.
  bool has_several_regions = false;
  /// Those that start on the line, and the last one before it, if there is any.
  std::span<const Segment> segments;
  const Segment* carried = nullptr;

  uint32_t size() const { return last - first + 1; }
};

inline LineRun run_of(uint32_t first, uint32_t last, std::span<const Segment> own,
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

/// Every line from the first segment's to the last one's. The runs refer to the segments.
template <typename Visit>
void for_each_line_run(std::span<const Segment> segments, const Visit& visit) {
  for (const Segment* carried = nullptr; !segments.empty();) {
    const uint32_t line = segments.front().start.line;
    if (carried != nullptr && carried->start.line + 1 < line)
      visit(run_of(carried->start.line + 1, line - 1, {}, carried));
    size_t size = 1;
    while (size < segments.size() && segments[size].start.line == line) ++size;
    visit(run_of(line, line, segments.first(size), carried));
    carried = &segments[size - 1];
    segments = segments.subspan(size);
  }
}

/// The same as a list.
std::vector<LineRun> lines_of(std::span<const Segment> segments);

}  // namespace proflens::coverage
