#pragma once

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

/// Every line from the first segment's to the last one's. The runs refer to the segments.
std::vector<LineRun> lines_of(std::span<const Segment> segments);

}  // namespace proflens::coverage
