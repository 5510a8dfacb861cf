#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "coverage/report/gates.hpp"

namespace proflens::cli {

struct CoverageCommand {
  std::vector<std::string> inputs;
  std::string format = "text";
  uint32_t lcov_version = 2;
  std::string output = "-";
  std::optional<std::string> sources;
  bool embeds_sources = false;
  std::vector<std::string> ignored;
  std::optional<std::string> patch;
  std::optional<std::string> baseline;
  coverage::report::Gates gates;
  Severities severities;
  /// 0 chooses by the machine.
  uint32_t threads = 0;

  ExitStatus run() const;
};

}  // namespace proflens::cli
