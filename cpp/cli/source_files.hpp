#pragma once

#include <optional>
#include <string>
#include <vector>

#include "coverage/report/report.hpp"

namespace proflens::cli {

/// Nothing unless it is a regular file within the limit for a source, and can be read.
std::optional<std::string> read_source(const std::string& path);

/// The source of each file: under the folder, which ends with a separator, or at the mapping's own
/// path if the folder is empty.
std::vector<coverage::report::Source> locate_sources(const coverage::Coverage& coverage,
                                                     const std::string& folder);

}  // namespace proflens::cli
