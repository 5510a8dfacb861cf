#include "coverage/report/path_ends.hpp"

#include <algorithm>

namespace proflens::coverage::report {

std::string normal_path(std::string_view path) {
  std::string normal = path.starts_with('/') || path.starts_with('\\') ? "/" : "";
  while (!path.empty()) {
    const std::string_view part = path.substr(0, path.find_first_of("/\\"));
    path.remove_prefix(std::min(path.size(), part.size() + 1));
    if (part.empty() || part == ".") continue;
    if (part == ".." && !name_of_file(normal).empty() && name_of_file(normal) != "..") {
      const size_t folder = folder_of(normal).size();
      normal.resize(folder > 1 ? folder - 1 : folder);
      continue;
    }
    if (!normal.empty() && !normal.ends_with('/')) normal += '/';
    normal += part;
  }
  return normal;
}

std::vector<std::string_view> ends_of(std::string_view path) {
  // Each end is hashed whole, so a path of countless parts must not have as many.
  constexpr size_t kMostEnds = 64;
  std::vector<std::string_view> ends;
  for (size_t at = path.size(); at-- > 0 && ends.size() < kMostEnds;) {
    if (path[at] == '/') ends.push_back(path.substr(at + 1));
  }
  ends.push_back(path);
  return ends;
}

std::string_view folder_of(std::string_view path) {
  return path.substr(0, path.find_last_of("/\\") + 1);
}

std::string_view name_of_file(std::string_view path) { return path.substr(folder_of(path).size()); }

std::string_view common_folder(std::string_view one, std::string_view other) {
  return folder_of({one.begin(), std::ranges::mismatch(one, other).in1});
}

std::string_view system_folder_in(std::string_view path) {
  constexpr std::string_view kPlaces[] = {
      "/usr/include/",     "/usr/local/include/", "/usr/lib/",        "/usr/lib64/",
      "/include/c++/",     "/opt/homebrew/",      "/nix/store/",      "/Windows Kits/",
      "/VC/Tools/MSVC/",   "/.cargo/registry/",   "/cargo/registry/", "/.cargo/git/",
      "/lib/rustlib/src/", "/vcpkg_installed/",   "/.conan2/"};
  if (path.starts_with("/rustc/")) return "/rustc/";
  const auto* const found =
      std::ranges::find_if(kPlaces, [&](std::string_view place) { return path.contains(place); });
  return found == std::end(kPlaces) ? "" : *found;
}

bool is_system_path(std::string_view path) { return !system_folder_in(path).empty(); }

}  // namespace proflens::coverage::report
