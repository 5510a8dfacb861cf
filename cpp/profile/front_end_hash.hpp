#pragma once

#include <cstdint>

namespace proflens {

/// clang's front end hashes a small function as a row of up to ten 6-bit codes, each from 1 to 33.
constexpr bool is_row_of_codes(uint64_t hash) {
  constexpr uint64_t kLastCode = 33;
  if (hash >> 60 != 0) return false;
  for (; hash != 0; hash >>= 6) {
    if ((hash & 63) == 0 || (hash & 63) > kLastCode) return false;
  }
  return true;
}

}  // namespace proflens
