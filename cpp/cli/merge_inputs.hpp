#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/commands.hpp"

namespace proflens::cli {

struct WeightedPath {
  std::string path;
  uint64_t weight;
};

/// The files that a merge names in all its ways, with directories opened.
std::vector<WeightedPath> list_inputs(const MergeCommand& command);

}  // namespace proflens::cli
