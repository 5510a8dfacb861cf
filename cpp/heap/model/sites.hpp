#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "heap/model/profile.hpp"

namespace proflens::heap {

/// All that one call stack allocated. A figure is absent if the file's schema lacks it.
struct Site {
  StackId stack = kEmptyStack;
  std::optional<uint64_t> allocations;
  std::optional<uint64_t> total_size;
  std::optional<uint64_t> total_lifetime;
  std::optional<uint64_t> total_density;
  std::optional<uint64_t> accesses;
  std::vector<uint64_t> histogram;

  /// In milliseconds.
  std::optional<double> mean_lifetime() const;
  /// Accesses per byte and second.
  std::optional<double> mean_density() const;
  /// By the compiler's defaults: it lives long, and is hardly touched.
  std::optional<bool> is_cold() const;
};

/// Each allocation counts once, however many records repeat it. By falling size.
std::vector<Site> sites_of(const Profile& profile);

/// As LLVM sums up an indexed profile. Of allocations with one stack it looks at the first only.
struct ContextSummary {
  uint64_t contexts = 0;
  uint64_t cold_contexts = 0;
  uint64_t largest_cold = 0;
  uint64_t largest_warm = 0;
};

ContextSummary summarize(const Profile& profile);

}  // namespace proflens::heap
