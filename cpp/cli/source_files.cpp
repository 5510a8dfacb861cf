#include "cli/source_files.hpp"

#include <set>

#include "cli/archives/unpacker.hpp"
#include "cli/file_status.hpp"
#include "cli/input.hpp"
#include "cli/walk.hpp"
#include "coverage/report/path_ends.hpp"
#include "coverage/report/source_match.hpp"
#include "coverage/report/source_text.hpp"

namespace proflens::cli {
namespace {

namespace report = coverage::report;

/// The paths within the folder or archive of the files with one of these names.
std::vector<std::string> files_named(const std::set<std::string_view>& names,
                                     const std::string& root) {
  std::vector<std::string> files;
  const auto consider = [&](const std::string& path) {
    if (names.contains(report::name_of_file(path))) files.push_back(path.substr(root.size()));
  };
  if (const std::string archive = root.substr(0, root.size() - 1);
      wrapping_of(archive) == Wrapping::Archive) {
    for (const auto& file : Unpacker().unpack(archive)) consider(file.first);
    return files;
  }
  for (const FoundFile& file : walk(root, ".git")) {
    if (file.status.kind == FileStatus::Regular) consider(file.path);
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
