#pragma once

#include <cstdint>

#include "instr/merge/account.hpp"

namespace proflens {

/// Whether so few stand against so many that they are the exception.
constexpr bool are_odd_ones(uint64_t few, uint64_t all) { return few > 0 && few * 5 <= all; }

/// Reports the raw inputs whose version few others share, or else that are of a rare build of the
/// usual program.
void find_odd_ones_out(Account& account);

}  // namespace proflens
