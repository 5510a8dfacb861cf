#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "input/found_files.hpp"

namespace proflens::cli {

struct WeightedPath {
  std::string path;
  uint64_t weight = 1;
};

struct InputSet {
  std::vector<WeightedPath> files;
  std::vector<SetAsideFile> set_aside;
};

/// Puts the files below each directory in its place, in the order of their names. A file that is
/// named is an input each time. One that is found is an input once, unless it is named too, is one
/// of the `outputs`, or is set aside.
InputSet gather_inputs(std::vector<WeightedPath> named, const std::vector<std::string>& outputs);

}  // namespace proflens::cli
