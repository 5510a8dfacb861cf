#include "coverage/browse/dependencies.hpp"

#include <algorithm>
#include <set>

#include "coverage/report/path_ends.hpp"

namespace proflens::coverage::browse {
namespace {

constexpr std::string_view kBundledFolders[] = {
    "/_deps/",  "/3rdparty/",   "/deps/",        "/extern/",      "/external/",    "/Pods/",
    "/vendor/", "/thirdparty/", "/third-party/", "/third_party/", "/subprojects/", "/checkouts/"};

std::string pattern_for(std::string_view folder) {
  std::string pattern;
  for (const char c : folder) {
    if (c == '.' || c == '+') pattern += '\\';
    pattern += c;
  }
  return pattern;
}

}  // namespace

Dependencies dependencies_in(const report::Report& report, std::string_view root) {
  const auto folder_in = [root](std::string_view path) {
    const auto is_in_path = [&](std::string_view folder) {
      return path.contains(folder) && !root.contains(folder);
    };
    const std::string_view system = report::system_folder_in(path);
    if (!system.empty() && is_in_path(system)) return system;
    const auto* const found = std::ranges::find_if(kBundledFolders, is_in_path);
    return found == std::end(kBundledFolders) ? "" : *found;
  };
  Dependencies found;
  std::set<std::string_view> folders;
  for (const report::ReportedFile& file : report.files) {
    const std::string_view folder = folder_in(file.path);
    if (folder.empty()) continue;
    ++found.files;
    folders.insert(folder);
  }
  for (const std::string_view folder : folders) found.patterns.push_back(pattern_for(folder));
  return found;
}

}  // namespace proflens::coverage::browse
