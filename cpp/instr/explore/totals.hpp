#pragma once

#include <array>
#include <cstdint>

#include "instr/model/profile.hpp"

namespace proflens {

/// Of one function. A pseudo count is a marker, so such a function has no counts.
struct FunctionTotals {
  uint64_t first = 0;
  uint64_t max = 0;
  uint64_t total = 0;
};

FunctionTotals totals_of(const Profile& profile, const Function& function);

/// Of all functions, context-sensitive or not. Unlike LLVM's summary, sums saturate.
struct ProfileTotals {
  uint64_t executed_functions = 0;
  uint64_t context_sensitive_functions = 0;
  uint64_t counters = 0;
  uint64_t total_count = 0;
  uint64_t max_count = 0;
  uint64_t bitmap_bytes = 0;
  std::array<uint64_t, kValueKinds.size()> sites{};
};

ProfileTotals totals_of(const Profile& profile);

uint64_t total_of(std::span<const ValueCount> values);

}  // namespace proflens
