#pragma once

#include <cstdint>

#include "instr/formats/raw/program.hpp"

namespace proflens::raw {

/// LLVM's bound on what one run can count.
inline constexpr uint64_t kLargestPlausibleCount = uint64_t{1} << 56;

struct CounterScan {
  uint64_t total = 0;
  /// No counter is larger.
  uint64_t bound = 0;
};

/// Totals the counters of a checked part, and reports those too large to be real.
CounterScan scan_counters(const Part& part, const Program& program, const NameTable& names,
                          Findings& findings);

}  // namespace proflens::raw
