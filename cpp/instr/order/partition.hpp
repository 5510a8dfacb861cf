#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "instr/model/profile.hpp"

namespace proflens {

/// The NameRefs of the traces' functions, in an order that puts those which start together on few
/// pages. It is that of llvm-profdata 21 to 23, which halve the set again and again.
std::vector<uint64_t> order_functions(std::span<const TemporalTrace> traces);

/// The sum, over each step of these traces, of the pages that its trace has touched so far.
uint64_t page_fault_area(std::span<const uint64_t> order, std::span<const TemporalTrace> traces);

}  // namespace proflens
