#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/file_status.hpp"

namespace proflens::cli {

struct FoundFile {
  std::string path;
  FileStatus status;
};

/// Every file below a directory, by path. A directory that cannot be listed is among them. Links to
/// directories wait until all else is seen, so that a file keeps its own path, and no directory is
/// entered twice. Nor is any with the `skipped` name.
std::vector<FoundFile> walk(const std::string& root, std::string_view skipped = "");

}  // namespace proflens::cli
