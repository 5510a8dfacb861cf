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

struct ProgramPath {
  std::string path;
  /// It lay in a folder, and is set aside unless it turns out to be instrumented and linked.
  bool is_found = false;
  uint64_t size = 0;
};

struct InputSet {
  std::vector<WeightedPath> files;
  std::vector<ProgramPath> programs;
  std::vector<SetAsideFile> set_aside;
};

/// Whether a command has a use for programs. If not, they are files like any other.
enum class Programs { Unwanted, Wanted };

/// Puts the files below each directory in its place, in the order of their names. A file that is
/// named is an input each time. One that is found is an input once, unless it is named too, is one
/// of the `outputs`, or is set aside.
InputSet gather_inputs(std::vector<WeightedPath> named, const std::vector<std::string>& outputs,
                       Programs programs = Programs::Unwanted);

}  // namespace proflens::cli
