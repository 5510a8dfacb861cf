#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/pattern.hpp"
#include "coverage/llvm/summary.hpp"

namespace proflens::coverage::llvm_cov {

/// Percentages, of which a function must pass one if any is given.
struct Thresholds {
  std::optional<double> regions_below;
  std::optional<double> regions_above;
  std::optional<double> lines_below;
  std::optional<double> lines_above;
};

/// Which functions `show` lists. A function must have one of the names, and pass the thresholds.
struct FunctionChooser {
  /// Parts of a mangled name.
  std::vector<std::string> names;
  std::vector<Pattern> patterns;
  Thresholds thresholds;

  /// It refers to this filter. It is empty if nothing is filtered.
  Choice choice() const;
};

}  // namespace proflens::coverage::llvm_cov
