#include "coverage/browse/scope.hpp"

#include <algorithm>
#include <deque>
#include <optional>

namespace proflens::coverage::browse {
namespace {

std::span<const Region> regions_of(const Coverage& coverage, Stretch stretch) {
  return coverage.functions[stretch.function].regions_in(stretch.id);
}

/// For each file id that is expanded within the stretch, the line of the stretch where that starts.
std::vector<std::optional<uint32_t>> lines_of_expansions(const Function& function, FileId root) {
  std::vector<std::optional<uint32_t>> lines(function.files.size());
  for (std::vector<FileId> waiting{root}; !waiting.empty();) {
    const FileId id = waiting.back();
    waiting.pop_back();
    for (const Region& region : function.regions_in(id)) {
      if (region.kind != RegionKind::Expansion) continue;
      lines[region.expanded] = id == root ? region.start.line : lines[id];
      waiting.push_back(region.expanded);
    }
  }
  return lines;
}

/// Holds what a function refers to, once it is cut down to one stretch and its expansions.
struct Parts {
  std::vector<Region> regions;
  std::vector<Branch> branches;
};

Function cut_down(const Function& whole, FileId root, Parts& parts) {
  const auto expansions = lines_of_expansions(whole, root);
  const auto is_inside = [&](const auto& item) {
    return item.file_id == root || expansions[item.file_id].has_value();
  };
  std::ranges::copy_if(whole.regions, std::back_inserter(parts.regions), is_inside);
  std::ranges::copy_if(whole.branches, std::back_inserter(parts.branches), is_inside);
  Function function = whole;
  function.main_file_id = root;
  function.regions = parts.regions;
  function.branches = parts.branches;
  for (Decision& decision : function.decisions)
    std::erase_if(decision.conditions, std::not_fn(is_inside));
  return function;
}

}  // namespace

Scope bodies_in(const Coverage& coverage, FileIndex file) {
  Scope bodies;
  for (const uint32_t index : coverage.files[file].functions) {
    const Function& function = coverage.functions[index];
    if (function.main_file() == file) bodies.push_back({index, function.main_file_id});
  }
  return bodies;
}

Scope expansion_at(const Coverage& coverage, const Scope& scope, Position use) {
  Scope expansions;
  for (const Stretch stretch : scope) {
    for (const Region& region : regions_of(coverage, stretch)) {
      if (region.kind != RegionKind::Expansion || region.start != use) continue;
      const Stretch inner{stretch.function, region.expanded};
      // Programs that are built with other flags can take a macro from another header.
      const bool is_alike =
          expansions.empty() || file_of(coverage, {inner}) == file_of(coverage, expansions);
      if (is_alike && !regions_of(coverage, inner).empty()) expansions.push_back(inner);
    }
  }
  return expansions;
}

std::vector<report::Span> macro_uses_in(const Coverage& coverage, const Scope& scope) {
  std::vector<report::Span> uses;
  for (const Stretch stretch : scope) {
    for (const Region& region : regions_of(coverage, stretch)) {
      if (region.kind == RegionKind::Expansion &&
          !regions_of(coverage, {stretch.function, region.expanded}).empty())
        uses.push_back({region.start, region.end});
    }
  }
  std::ranges::sort(uses, {}, &report::Span::start);
  uses.erase(std::ranges::unique(uses, {}, &report::Span::start).begin(), uses.end());
  return uses;
}

FileIndex file_of(const Coverage& coverage, const Scope& scope) {
  return coverage.functions[scope.front().function].files[scope.front().id];
}

report::LineRange lines_spanned(const Coverage& coverage, const Scope& scope) {
  report::LineRange range{UINT32_MAX, 0};
  for (const Stretch stretch : scope) {
    for (const Region& region : regions_of(coverage, stretch))
      range = {std::min(range.first, region.start.line), std::max(range.last, region.end.line)};
  }
  return {std::min(range.first, range.last), range.last};
}

report::FileListing list_scope(const Coverage& coverage, const Scope& scope,
                               std::span<const report::Exclusions> exclusions) {
  const FileIndex file = file_of(coverage, scope);
  Coverage alone{.files = std::vector<SourceFile>(coverage.files.size()),
                 .is_single_byte = coverage.is_single_byte};
  std::deque<Parts> parts;
  for (const Stretch stretch : scope) {
    alone.files[file].functions.push_back(static_cast<uint32_t>(alone.functions.size()));
    alone.functions.push_back(
        cut_down(coverage.functions[stretch.function], stretch.id, parts.emplace_back()));
  }
  report::FileListing listing = list_file(alone, file, exclusions, report::Depth::Full);
  // The macros that it uses can be defined in the same file.
  listing.lines = within(listing.lines, {lines_spanned(coverage, scope)});
  listing.totals.lines = figure_of(listing.lines);
  listing.functions.clear();
  return listing;
}

std::vector<FoundDecision> decisions_on(const Coverage& coverage, const Scope& scope,
                                        uint32_t line) {
  std::vector<FoundDecision> found;
  for (const Stretch stretch : scope) {
    const Function& function = coverage.functions[stretch.function];
    if (function.decisions.empty()) continue;
    const auto expansions = lines_of_expansions(function, stretch.id);
    const auto is_on_line = [&](const Condition& condition) {
      return condition.file_id == stretch.id ? condition.start.line == line
                                             : expansions[condition.file_id] == line;
    };
    for (const Decision& decision : function.decisions) {
      if (std::ranges::any_of(decision.conditions, is_on_line))
        found.push_back({stretch.function, &decision});
    }
  }
  return found;
}

}  // namespace proflens::coverage::browse
