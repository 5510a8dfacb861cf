#pragma once

#include <cstdint>

#include "instr/explore/layer.hpp"

namespace proflens {

/// How the counts of one layer are spread over its counters.
struct WorkingSet {
  /// Its cutoffs are the curve.
  Summary summary;
  /// As LLVM's passes take them by default: a count is hot from the first on, and cold up to the
  /// second. Both are 0 if nothing ran.
  uint64_t hot_threshold = 0;
  uint64_t cold_threshold = 0;
};

WorkingSet working_set_of(const Profile& profile, Layer layer);

}  // namespace proflens
