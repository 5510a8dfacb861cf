#pragma once

#include <vector>

#include "coverage/report/report.hpp"

// The places where one more test would do the most. They refer to the report.
namespace proflens::coverage::browse {

struct IdleFunction {
  const report::ReportedFile* file = nullptr;
  const report::ListedFunction* function = nullptr;
  /// Its lines that never ran.
  uint64_t lines = 0;
};

/// The functions that never ran, the longest first.
std::vector<IdleFunction> idle_functions_of(const report::Report& report);

struct OneSidedBranch {
  const report::ReportedFile* file = nullptr;
  const report::ListedBranch* branch = nullptr;
  uint64_t times_reached = 0;
};

/// The branches that could go two ways and went one, the most often reached first.
std::vector<OneSidedBranch> one_sided_branches_of(const report::Report& report);

}  // namespace proflens::coverage::browse
