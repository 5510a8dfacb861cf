#include "cli/real_paths.hpp"

#include <filesystem>

namespace proflens::cli {

std::string real_path_of(const std::optional<std::string>& sources, const std::string& path) {
  namespace filesystem = std::filesystem;
  std::error_code absent;
  if (const auto real = filesystem::canonical(path, absent); !absent) return real.string();
  if (!sources) return path;
  const filesystem::path root = filesystem::canonical(*sources, absent);
  if (absent) return path;
  // The longest end that is there. The start stays, so files of two trees are never taken for one.
  for (size_t slash = path.find('/'); slash != path.npos; slash = path.find('/', slash + 1)) {
    const auto real = filesystem::canonical(root / path.substr(slash + 1), absent);
    if (absent) continue;
    return (path.substr(0, slash + 1) / real.lexically_relative(root)).lexically_normal().string();
  }
  return path;
}

}  // namespace proflens::cli
