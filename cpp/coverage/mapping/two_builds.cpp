#include "coverage/mapping/two_builds.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/diagnostics/wording.hpp"
#include "coverage/reasons.hpp"

namespace proflens::coverage {
namespace {

/// Two functions that no one text can have.
using Clash = std::pair<uint32_t, uint32_t>;

uint32_t last_line_of(const Function& function) {
  uint32_t line = 0;
  for (const Region& region : function.regions_in(function.main_file_id)) {
    if (region.kind != RegionKind::Skipped) line = std::max(line, region.end.line);
  }
  return line;
}

/// One region proves nothing: the two bodies that an `#if` chooses between are often as short.
bool is_shifted_copy(const Function& one, const Function& other) {
  const auto body = one.regions_in(one.main_file_id);
  const uint32_t shift = other.start().line - one.start().line;
  const auto is_shifted = [shift](const Region& a, const Region& b) {
    return Position{a.start.line + shift, a.start.column} == b.start &&
           Position{a.end.line + shift, a.end.column} == b.end;
  };
  return std::ranges::count(body, RegionKind::Code, &Region::kind) > 1 &&
         std::ranges::equal(body, other.regions_in(other.main_file_id), is_shifted);
}

/// The functions that end on one line, such as a template's instantiations.
struct Body {
  uint32_t first_line = UINT32_MAX;
  uint32_t last_line = 0;
  std::vector<uint32_t> functions;
  bool has_moved = false;
};

class Search {
 public:
  Search(std::span<const Function> functions, std::span<const Kept> kept,
         std::span<const Holder> programs)
      : functions_(functions), kept_(kept), programs_(programs) {}

  std::optional<Clash> run() {
    if (const auto clash = find_moved()) return clash;
    std::map<FileIndex, std::map<uint32_t, Body>> by_file;
    for (const uint32_t index : moved_) by_file.try_emplace(functions_[index].main_file());
    for (uint32_t index = 0; index < functions_.size() && !by_file.empty(); ++index) {
      const Function& function = functions_[index];
      const auto file = by_file.find(function.main_file());
      if (file == by_file.end() || kept_[index].is_placeholder) continue;
      const uint32_t last_line = last_line_of(function);
      Body& body = file->second[last_line];
      body.first_line = std::min(body.first_line, function.start().line);
      body.last_line = last_line;
      body.functions.push_back(index);
      body.has_moved |= moved_.contains(index);
    }
    for (const auto& [file, bodies] : by_file) {
      if (const auto clash = find_overlap(bodies)) return clash;
    }
    return std::nullopt;
  }

 private:
  /// A function has moved if a namesake in its file ends on another line.
  std::optional<Clash> find_moved() {
    for (uint32_t later = 0; later < kept_.size(); ++later) {
      for (uint32_t earlier = kept_[later].namesake; earlier != kNotKept;
           earlier = kept_[earlier].namesake) {
        const Function& one = functions_[earlier];
        const Function& other = functions_[later];
        if (kept_[earlier].is_placeholder || kept_[later].is_placeholder ||
            one.main_file() != other.main_file() || last_line_of(one) == last_line_of(other))
          continue;
        if (is_shifted_copy(one, other)) return Clash(earlier, later);
        moved_.insert({earlier, later});
      }
    }
    return std::nullopt;
  }

  /// In one text, bodies overlap only by nesting, and then some program has both.
  std::optional<Clash> find_overlap(const std::map<uint32_t, Body>& by_last_line) const {
    const Body* outer = nullptr;
    for (auto next = by_last_line.rbegin(); next != by_last_line.rend(); ++next) {
      const Body& body = next->second;
      if (outer != nullptr && outer->first_line <= body.last_line &&
          (outer->has_moved || body.has_moved) && !are_in_one_program(*outer, body))
        return Clash(outer->functions.front(), body.functions.front());
      if (outer == nullptr || body.first_line < outer->first_line) outer = &body;
    }
    return std::nullopt;
  }

  bool are_in_one_program(const Body& one, const Body& other) const {
    return std::ranges::any_of(programs_, [&](const Holder& program) {
      const auto has = [&](uint32_t function) { return program.has(function); };
      return std::ranges::any_of(one.functions, has) && std::ranges::any_of(other.functions, has);
    });
  }

  std::span<const Function> functions_;
  std::span<const Kept> kept_;
  std::span<const Holder> programs_;
  std::set<uint32_t> moved_;
};

}  // namespace

Result<> check_for_two_builds(std::span<const Function> functions, std::span<const Kept> kept,
                              std::span<const Holder> programs, const FileNames& names) {
  const auto clash = Search(functions, kept, programs).run();
  if (!clash) return {};
  const auto [first, second] = std::minmax(clash->first, clash->second);
  return fail(Diagnostic(CoverageReason::TwoBuilds)
                  .with_private("first_file", first_with(programs, first).name)
                  .with_private("second_file", first_with(programs, second).name)
                  .with_private("source", excerpt(names.path(functions[first].main_file()))));
}

}  // namespace proflens::coverage
