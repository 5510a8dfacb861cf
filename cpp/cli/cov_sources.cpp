#include "cli/cov_sources.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "base/diagnostics/wording.hpp"
#include "cli/file_status.hpp"
#include "cli/patterns.hpp"

namespace proflens::cli {
namespace {

using coverage::FileIndex;
using coverage::llvm_cov::tidy_path;

/// Empty for ".", which so stands for every path.
std::string as_prefix(std::string_view folder) {
  const std::string tidy = tidy_path(folder);
  return tidy.empty() || tidy.ends_with('/') ? tidy : tidy + "/";
}

}  // namespace

CovSources::CovSources(const CovCommand& command)
    : ignored_(compile_patterns(command.ignored_paths, "-ignore-filename-regex")) {
  for (const std::string_view pair : command.equivalences) {
    const size_t comma = pair.find(',');
    if (comma == 0 || comma >= pair.size() - 1 || pair.empty())
      throw UsageError("-path-equivalence takes FROM,TO, and not \"" + std::string(pair) + "\"");
    equivalences_.push_back({as_prefix(pair.substr(0, comma)), as_prefix(pair.substr(comma + 1))});
  }
  for (size_t index = 1; index < command.positionals.size(); ++index)
    collect(command.positionals[index]);
  for (const std::string& source : command.sources) collect(source);
}

void CovSources::collect(const std::string& argument) {
  if (status_of(argument).kind == FileStatus::Unreachable) {
    // It may be a path as the mappings have it.
    return equivalences_.empty() ? absent_.push_back(argument) : add(argument);
  }
  std::set<FileId> entered;
  for (std::vector<std::string> waiting{argument}; !waiting.empty();) {
    const std::string path = std::move(waiting.back());
    waiting.pop_back();
    const FileStatus status = status_of(path);
    if (status.kind == FileStatus::Regular) add(path);
    if (status.kind != FileStatus::Directory) continue;
    if (status.id.is_known() && !entered.insert(status.id).second) continue;
    std::vector<std::string> names = names_in(path).value_or(std::vector<std::string>());
    // llvm-cov lists them in the order that the file system gives.
    std::ranges::reverse(names);
    for (const std::string& name : names) waiting.emplace_back(path).append("/").append(name);
  }
}

void CovSources::add(const std::string& path) {
  std::string absolute = tidy_path(std::filesystem::absolute(path).string());
  if (!is_ignored(absolute)) named_.push_back(std::move(absolute));
}

bool CovSources::is_ignored(std::string_view path) const {
  return std::ranges::any_of(ignored_, [&](const Pattern& one) { return one.is_found_in(path); });
}

std::string CovSources::local_path(const std::string& mapped) const {
  const std::string tidy = tidy_path(mapped);
  for (const auto& [from, to] : equivalences_) {
    if (tidy.starts_with(from)) return to + tidy.substr(from.size());
  }
  return mapped;
}

std::vector<FileIndex> CovSources::named_in(const coverage::Coverage& coverage) const {
  if (named_.empty()) return {};
  const std::filesystem::path here = std::filesystem::current_path();
  std::map<std::string, FileIndex> by_path;
  for (FileIndex file = 0; file < coverage.files.size(); ++file) {
    const std::string& path = coverage.files[file].path;
    by_path.try_emplace(path, file);
    by_path[tidy_path((here / local_path(path)).string())] = file;
  }
  std::vector<FileIndex> files;
  for (const std::string& path : named_) {
    if (const auto found = by_path.find(path); found != by_path.end())
      files.push_back(found->second);
  }
  return files;
}

std::vector<FileIndex> CovSources::all_in(const coverage::Coverage& coverage) const {
  std::vector<FileIndex> files;
  for (FileIndex file = 0; file < coverage.files.size(); ++file) {
    if (!is_ignored(coverage.files[file].path)) files.push_back(file);
  }
  return files;
}

}  // namespace proflens::cli
