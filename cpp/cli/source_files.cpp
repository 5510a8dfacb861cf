#include "cli/source_files.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "cli/archives/unpack.hpp"
#include "cli/file_status.hpp"
#include "cli/input.hpp"
#include "coverage/report/path_ends.hpp"
#include "coverage/report/source_match.hpp"
#include "coverage/report/source_text.hpp"

namespace proflens::cli {
namespace {

namespace report = coverage::report;

/// The paths within the folder or archive of the files with one of these names. Links to folders
/// wait until all else is seen, so that a file keeps its own path, and no folder is entered twice.
std::vector<std::string> files_named(const std::set<std::string_view>& names,
                                     const std::string& root) {
  std::vector<std::string> files;
  if (const auto unpacked = unpack(root.substr(0, root.size() - 1))) {
    for (const std::string& path : *unpacked) {
      if (path.starts_with(root) && names.contains(report::name_of_file(path)))
        files.push_back(path.substr(root.size()));
    }
    return files;
  }
  std::set<FileId> entered;
  for (std::deque<std::string> waiting{""}; !waiting.empty();) {
    const std::string folder = std::move(waiting.front());
    waiting.pop_front();
    const FileId id = status_of(root + folder).id;
    if (id.is_known() && !entered.insert(id).second) continue;
    auto entries = names_in(root + folder).value_or(std::vector<std::string>());
    std::ranges::sort(entries);
    for (const std::string& name : entries) {
      const std::string path = folder + name;
      const FileStatus status = status_of(root + path);
      if (status.kind == FileStatus::Directory && name != ".git") {
        waiting.insert(status.is_link != 0 ? waiting.end() : waiting.begin(), path + "/");
      } else if (status.kind == FileStatus::Regular && names.contains(name)) {
        files.push_back(path);
      }
    }
  }
  return files;
}

}  // namespace

std::optional<std::string> read_source(const std::string& path) {
  const FileStatus status = status_of(path);
  if (status.kind != FileStatus::Regular || status.size > report::kMostSourceBytes)
    return std::nullopt;
  std::string text = read_start(path, status.size);
  if (text.size() != status.size) return std::nullopt;
  return text;
}

std::vector<report::Source> locate_sources(const coverage::Coverage& coverage,
                                           const std::string& folder) {
  std::vector<report::Source> sources;
  sources.reserve(coverage.files.size());
  if (folder.empty()) {
    for (const coverage::SourceFile& file : coverage.files) sources.push_back({file.path});
    return sources;
  }
  std::set<std::string_view> names;
  for (const coverage::SourceFile& file : coverage.files)
    names.insert(report::name_of_file(file.path));
  const std::vector<std::string> candidates = files_named(names, folder);
  for (const auto& [candidate, is_ambiguous] : report::match_sources(coverage.files, candidates)) {
    const std::string& path = coverage.files[sources.size()].path;
    if (path.starts_with(folder)) {
      sources.push_back({path, path.substr(folder.size())});
    } else if (candidate) {
      sources.push_back({folder + candidates[*candidate], candidates[*candidate]});
    } else {
      sources.push_back({.is_ambiguous = is_ambiguous});
    }
  }
  return sources;
}

}  // namespace proflens::cli
