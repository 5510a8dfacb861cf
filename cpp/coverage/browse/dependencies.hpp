#pragma once

#include <string>
#include <vector>

#include "coverage/report/report.hpp"

namespace proflens::coverage::browse {

struct Dependencies {
  uint64_t files = 0;
  /// Expressions for `--ignore` that leave them out.
  std::vector<std::string> patterns;
  JSON_FIELDS(Dependencies, files, patterns)
};

/// The reported files that lie where systems and projects keep other people's code. A folder that
/// holds `root`, and so the whole project, is not taken for such a place, whatever its name.
Dependencies dependencies_in(const report::Report& report, std::string_view root);

}  // namespace proflens::coverage::browse
