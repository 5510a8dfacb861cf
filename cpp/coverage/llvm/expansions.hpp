#pragma once

#include <algorithm>
#include <ranges>
#include <span>
#include <vector>

#include "coverage/model.hpp"

namespace proflens::coverage::llvm_cov {

inline bool is_expansion(const Region& region) { return region.kind == RegionKind::Expansion; }

/// Neither side of it is counted.
inline bool is_constant(const Branch& branch) {
  return branch.if_true.is_folded && branch.if_false.is_folded;
}

inline auto expansions_in(const Function& function, FileId id) {
  return function.regions_in(id) |
         std::views::filter([](const Region& region) { return is_expansion(region); });
}

/// Visits a macro use and all the uses inside it. It has a stack of its own, since the input
/// chooses the depth.
class ExpansionWalk {
 public:
  /// `enter` sees a use before those inside it, and `leave` after them.
  template <typename Enter, typename Leave>
  void from(const Function& function, const Region& use, const Enter& enter, const Leave& leave) {
    const auto open = [&](const Region& region) {
      enter(region);
      open_.push_back({&region, function.regions_in(region.expanded)});
    };
    for (open(use); !open_.empty();) {
      std::span<const Region>& rest = open_.back().rest;
      const auto next = std::ranges::find(rest, RegionKind::Expansion, &Region::kind);
      if (next == rest.end()) {
        leave(*open_.back().use);
        open_.pop_back();
      } else {
        rest = {next + 1, rest.end()};
        open(*next);
      }
    }
  }

  template <typename Leave>
  void from(const Function& function, const Region& use, const Leave& leave) {
    from(function, use, [](const Region&) {}, leave);
  }

 private:
  struct Open {
    const Region* use;
    std::span<const Region> rest;
  };

  std::vector<Open> open_;
};

}  // namespace proflens::coverage::llvm_cov
