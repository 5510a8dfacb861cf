#include "paths/path_syntax.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

namespace proflens::paths {
namespace {

constexpr size_t kDriveLength = 2;

bool starts_with_drive(std::string_view path) {
  return path.size() >= kDriveLength && path[1] == ':' &&
         std::isalpha(static_cast<unsigned char>(path[0])) != 0;
}

}  // namespace

bool is_windows_root(std::string_view path) {
  return path.starts_with("\\\\") ||
         (starts_with_drive(path) && path.find_first_of("/\\") == kDriveLength);
}

bool PathSyntax::has_drive(std::string_view path) const {
  return windows_ && starts_with_drive(path);
}

std::string_view PathSyntax::root_of(std::string_view path) const {
  if (windows_ && path.size() > 1 && is_separator(path[0]) && is_separator(path[1])) {
    // The server, or the `.` of a device, belongs to the root.
    return path.substr(0, std::min(path.find_first_of("/\\", 2), path.size() - 1) + 1);
  }
  const size_t drive = has_drive(path) ? kDriveLength : 0;
  return path.substr(0, drive + (path.size() > drive && is_separator(path[drive]) ? 1 : 0));
}

std::string_view PathSyntax::directory_of(std::string_view path) const {
  return path.substr(0, path.find_last_of(windows_ ? "/\\" : "/") + 1);
}

std::string PathSyntax::joined(std::string_view directory, std::string_view path) const {
  if (directory.empty()) return std::string(path);
  while (!path.empty() && is_separator(path.front())) path.remove_prefix(1);
  std::string whole(directory);
  if (!is_separator(whole.back())) whole += windows_ && !directory.contains('/') ? '\\' : '/';
  return whole.append(path);
}

std::string PathSyntax::normalised(std::string_view path) const {
  const std::string_view root = root_of(path);
  path.remove_prefix(root.size());
  std::vector<std::string_view> parts;  // Each with the separator after it.
  const auto name_of = [&](std::string_view part) {
    return part.substr(0, part.size() - (is_separator(part.back()) ? 1 : 0));
  };
  while (!path.empty()) {
    const auto end = std::ranges::find_if(path, [&](char c) { return is_separator(c); });
    const std::string_view part = path.substr(0, end - path.begin() + 1);
    path.remove_prefix(part.size());
    const std::string_view name = name_of(part);
    if (name.empty() || name == ".") continue;
    if (name == ".." && !parts.empty() && name_of(parts.back()) != "..") {
      parts.pop_back();
    } else if (name != ".." || root.empty()) {
      parts.push_back(part);
    }
  }
  std::string whole(root);
  for (const std::string_view part : parts) whole += part;
  return whole;
}

std::string PathSyntax::resolved(std::string_view path, std::string_view cwd) const {
  if (is_relative(path)) return normalised(joined(cwd, path));
  const bool lacks_drive = has_drive(cwd) && root_of(path).size() == 1;
  return normalised(std::string(cwd.substr(0, lacks_drive ? kDriveLength : 0)).append(path));
}

}  // namespace proflens::paths
