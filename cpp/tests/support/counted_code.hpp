#pragma once

#include <algorithm>
#include <map>

#include "coverage/report/report.hpp"

namespace proflens::testing {

/// An instantiation of a function, whose file ids index `files`. The first is its body.
struct CountedFunction {
  std::string name;
  std::vector<coverage::FileIndex> files;
  std::vector<coverage::Region> regions;
  std::vector<coverage::Branch> branches;
  std::vector<coverage::Decision> decisions;
};

/// A Coverage made by hand, with the sources of those of its files that have one.
class CountedCode {
 public:
  /// The paths are sorted.
  CountedCode(const std::vector<std::string>& paths, std::vector<CountedFunction> functions)
      : functions_(std::move(functions)) {
    for (const std::string& path : paths) coverage.files.push_back({path});
    for (CountedFunction& made : functions_) {
      std::ranges::stable_sort(made.regions, {}, &coverage::Region::file_id);
      std::ranges::stable_sort(made.branches, {}, &coverage::Branch::file_id);
      const auto index = static_cast<uint32_t>(coverage.functions.size());
      coverage.functions.push_back({made.name, made.regions.front().count, made.files, 0,
                                    made.regions, made.branches, made.decisions});
      for (const coverage::FileIndex file : made.files) {
        auto& users = coverage.files[file].functions;
        if (users.empty() || users.back() != index) users.push_back(index);
      }
    }
  }

  coverage::report::Request request() const {
    coverage::report::Request all{.files = coverage::report::files_without(coverage.files, {})};
    for (const auto& file : coverage.files) all.sources.push_back({file.path});
    all.read = [this](const std::string& path) {
      return sources.contains(path) ? std::optional(sources.at(path)) : std::nullopt;
    };
    return all;
  }

  coverage::report::Report report() const { return make_report(coverage, request(), kOneThread); }

  coverage::Coverage coverage;
  std::map<std::string, std::string> sources;

 private:
  std::vector<CountedFunction> functions_;
};

/// From the start of one line to the second column of another.
inline coverage::Region lines_run(uint32_t first, uint32_t last, uint64_t count,
                                  coverage::FileId id = 0) {
  return {{first, 1}, {last, 2}, count, id};
}

inline coverage::Region macro_use(coverage::Position at, coverage::FileId expanded, uint64_t count,
                                  coverage::FileId id = 0) {
  return {at, {at.line, at.column + 1}, count, id, expanded, coverage::RegionKind::Expansion};
}

inline constexpr uint64_t kFolded = UINT64_MAX;

inline coverage::Branch branch_at(coverage::Position at, uint64_t if_true, uint64_t if_false,
                                  coverage::FileId id = 0) {
  const auto side = [](uint64_t count) {
    return coverage::Side{count == kFolded ? 0 : count, count == kFolded};
  };
  return {at, {at.line, at.column + 1}, side(if_true), side(if_false), id};
}

}  // namespace proflens::testing
