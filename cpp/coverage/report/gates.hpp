#pragma once

#include <optional>

#include "coverage/report/report.hpp"

namespace proflens::coverage::report {

/// The least percentages that pass.
struct Gates {
  std::optional<double> min_lines;
  std::optional<double> min_branches;
  std::optional<double> min_changed;
};

/// Adds an error to the report's findings for each gate that it misses.
void judge(Report& report, const Gates& gates);

}  // namespace proflens::coverage::report
