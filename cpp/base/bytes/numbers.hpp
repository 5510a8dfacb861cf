#pragma once

#include <cstdint>

namespace proflens {

/// A hash or a mask, shown in hexadecimal.
struct Hex {
  uint64_t value;
  bool operator==(const Hex&) const = default;
};

/// An execution count: unlike a size, it often needs all 64 bits.
struct Count {
  uint64_t value;
  bool operator==(const Count&) const = default;
};

constexpr uint64_t saturating_add(uint64_t a, uint64_t b) { return a + b < a ? UINT64_MAX : a + b; }

constexpr uint64_t saturating_multiply(uint64_t a, uint64_t b) {
  uint64_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

/// `part` of `whole`, or 0 of nothing.
constexpr double fraction(uint64_t part, uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace proflens
