#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/commands.hpp"

namespace proflens::cli {

/// Chooses the files. The server is web/server, so only the command for Node has one.
struct ViewCommand {
  std::vector<std::string> inputs;
  /// 0 takes a free one.
  uint16_t port = 0;
  bool opens_browser = true;

  ExitStatus run() const;
};

}  // namespace proflens::cli
