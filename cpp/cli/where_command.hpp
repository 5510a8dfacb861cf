#pragma once

#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "paths/question.hpp"

namespace proflens::cli {

struct WhereCommand {
  std::vector<std::string> flags;
  /// Each `NAME=VALUE`.
  std::vector<std::string> variables;
  /// Without those two.
  paths::Question question;
  bool json = false;

  ExitStatus run() const;
};

}  // namespace proflens::cli
