#pragma once

#include <optional>

#include "base/diagnostics/findings.hpp"
#include "instr/compare/diff.hpp"

namespace proflens {

/// In percent.
struct Thresholds {
  std::optional<double> min_overlap;
  std::optional<double> min_total;
  JSON_INLINE_FIELDS(min_overlap, min_total)
  bool operator==(const Thresholds&) const = default;
};

/// An error for each threshold that is missed, in the diff's layer or in the other one of the base,
/// and a warning if the two profiles are of different kinds.
Findings judge(const Diff& diff, const Thresholds& thresholds = {});

/// Three decimals, and more where those would make a figure look like the bound that it misses.
std::string percent_text(double percent, double missed_bound = -1);

}  // namespace proflens
