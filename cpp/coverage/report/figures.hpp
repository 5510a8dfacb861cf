#pragma once

#include <cstdint>
#include <string>

#include "base/json/declaration.hpp"

namespace proflens::coverage::report {

struct Figure {
  uint64_t count = 0;
  uint64_t covered = 0;
  JSON_FIELDS(CoverageFigure, count, covered)

  void add(bool is_covered, uint64_t items = 1) { *this += {items, is_covered ? items : 0}; }
  void operator+=(const Figure& other) {
    count += other.count;
    covered += other.covered;
  }
  uint64_t missed() const { return count - covered; }
  bool operator==(const Figure&) const = default;
};

struct Totals {
  Figure lines;
  Figure functions;
  Figure regions;
  /// Each side of a branch is one.
  Figure branches;
  Figure conditions;
  JSON_FIELDS(CoverageTotals, lines, functions, regions, branches, conditions)

  void operator+=(const Totals& other);
  bool operator==(const Totals&) const = default;
};

struct Metric {
  std::string_view title;
  std::string_view noun;
  Figure Totals::* figure;
};

inline constexpr Metric kMetrics[] = {{"Lines", "line", &Totals::lines},
                                      {"Functions", "function", &Totals::functions},
                                      {"Regions", "region", &Totals::regions},
                                      {"Branches", "branch side", &Totals::branches},
                                      {"MC/DC", "condition", &Totals::conditions}};

/// Lines, and whatever else there is any of.
std::vector<Metric> metrics_of(const Totals& totals);

/// "99.9%", or "-" of nothing. It rounds down, so that 100% means all.
std::string percent_of(Figure figure);
/// "66.6% (2 of 3)".
std::string share_of(Figure figure);

}  // namespace proflens::coverage::report
