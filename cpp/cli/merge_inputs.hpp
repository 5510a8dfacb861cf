#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "cli/input_set.hpp"

namespace proflens::cli {

/// The files that a merge names in all its ways, with directories opened.
InputSet list_inputs(const MergeCommand& command);

}  // namespace proflens::cli
