#include "coverage/report/partial_lines.hpp"

namespace proflens::coverage::report {

LineSet partial_lines_of(const FileListing& listing) {
  std::vector<LineRange> lines;
  const auto add = [&](const Place& place, bool is_covered) {
    if (!is_covered) lines.push_back({place.start.line, place.start.line});
  };
  for (const ListedRegion& region : listing.regions) add(region.place, region.count > 0);
  for (const ListedBranch& branch : listing.branches)
    add(branch.place, branch.figure().missed() == 0);
  for (const auto& [place, is_covered] : listing.conditions) add(place, is_covered);
  return covered_of(within(listing.lines, united(std::move(lines))));
}

}  // namespace proflens::coverage::report
