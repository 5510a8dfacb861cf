#pragma once

#include <cstdint>

namespace proflens {

/// From LLVM 22 on, clang keeps only these bits of a large function's MD5.
inline constexpr uint64_t kClippedHashMask = UINT64_MAX >> 4;

constexpr bool has_top_bits(uint64_t hash) { return hash > kClippedHashMask; }

/// clang's front end hashes a small function as a row of up to ten 6-bit codes, each from 1 to 33.
constexpr bool is_row_of_codes(uint64_t hash) {
  constexpr uint64_t kLastCode = 33;
  if (has_top_bits(hash)) return false;
  for (; hash != 0; hash >>= 6) {
    if ((hash & 63) == 0 || (hash & 63) > kLastCode) return false;
  }
  return true;
}

}  // namespace proflens
