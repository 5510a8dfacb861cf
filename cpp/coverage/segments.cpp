#include "coverage/segments.hpp"

#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <utility>

#include "coverage/sweep.hpp"

namespace proflens::coverage {
namespace {

/// The bodies of functions and macros in one file. The instantiations of a template and the uses of
/// a macro repeat one, and adding those up first leaves little to sort.
class Bodies {
 public:
  void add(std::span<const Region> regions) {
    const Position start = regions.front().start;
    const auto [latest, is_new] = by_start_.try_emplace(
        std::pair(uint64_t{start.line} << 32 | start.column, regions.size()), bodies_.size());
    const auto is_alike = [](const Region& a, const Region& b) {
      return a.start == b.start && a.end == b.end && a.kind == b.kind;
    };
    if (is_new || !std::ranges::equal(regions, bodies_[latest->second].regions, is_alike)) {
      latest->second = bodies_.size();
      bodies_.push_back({start, regions, counts_.size()});
      counts_.resize(counts_.size() + regions.size());
    }
    for (size_t index = bodies_[latest->second].first_count; const Region& region : regions) {
      uint64_t& sum = counts_[index++];
      sum = std::min<uint64_t>(sum + region.count, INT64_MAX);
    }
  }

  void add_to(Sweep& sweep) && {
    std::ranges::sort(bodies_, {}, &Body::start);
    for (const Body& body : bodies_) {
      for (size_t index = body.first_count; const Region& region : body.regions)
        sweep.add(region, counts_[index++]);
    }
  }

 private:
  struct Body {
    Position start;
    std::span<const Region> regions;
    size_t first_count;
  };

  std::vector<Body> bodies_;
  std::vector<uint64_t> counts_;
  /// The latest body with that start and number of regions.
  ankerl::unordered_dense::map<std::pair<uint64_t, size_t>, size_t> by_start_;
};

}  // namespace

std::vector<Segment> segments_of(const Coverage& coverage, FileIndex file, ByteCounts bytes) {
  Bodies bodies;
  for (const uint32_t index : coverage.files[file].functions) {
    const Function& function = coverage.functions[index];
    for (std::span<const Region> rest = function.regions; !rest.empty();) {
      const FileId id = rest.front().file_id;
      size_t size = 1;
      while (size < rest.size() && rest[size].file_id == id) ++size;
      if (function.files[id] == file) bodies.add(rest.first(size));
      rest = rest.subspan(size);
    }
  }
  Sweep sweep;
  std::move(bodies).add_to(sweep);
  const bool is_capped = coverage.is_single_byte && bytes == ByteCounts::AtMostOne;
  return std::move(sweep.run(is_capped ? 1 : INT64_MAX));
}

std::vector<Segment> segments_of(const Function& function, FileId id) {
  Sweep sweep;
  sweep.add(function.regions_in(id));
  return std::move(sweep.run());
}

std::vector<LineRun> lines_of(std::span<const Segment> segments) {
  std::vector<LineRun> runs;
  runs.reserve(segments.size() + 1);
  for_each_line_run(segments, [&](const LineRun& run) { runs.push_back(run); });
  return runs;
}

}  // namespace proflens::coverage
