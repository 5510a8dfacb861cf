#pragma once

#include <string>
#include <vector>

#include "cli/commands.hpp"

namespace proflens::cli {

/// Parses the arguments, without the program's name, and runs the command that they name.
ExitStatus run_command_line(std::vector<std::string> arguments);

/// The same for `proflens-cov`.
ExitStatus run_cov_command_line(std::vector<std::string> arguments);

}  // namespace proflens::cli
