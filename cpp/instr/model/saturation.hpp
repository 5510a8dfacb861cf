#pragma once

#include <cstdint>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "instr/model/profile.hpp"

namespace proflens {

/// The counts of one function that stand at their ceiling, and the first of them.
struct Saturation {
  const Function* function;
  uint64_t counts = 0;
  const char* what = "";
  uint64_t first = 0;
  uint64_t bound = 0;

  Diagnostic describe(const Profile& profile) const;
};

/// By name and hash. A count at the ceiling is taken as saturated, whichever merge put it there.
std::vector<Saturation> find_saturation(const Profile& profile);

}  // namespace proflens
