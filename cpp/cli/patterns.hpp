#pragma once

#include <string>
#include <vector>

#include "base/pattern.hpp"

namespace proflens::cli {

/// The values of an option. Throws a UsageError for one that is no pattern.
std::vector<Pattern> compile_patterns(const std::vector<std::string>& texts,
                                      std::string_view option);

}  // namespace proflens::cli
