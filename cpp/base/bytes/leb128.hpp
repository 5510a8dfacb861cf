#pragma once

#include <cstdint>
#include <string>

namespace proflens {

/// Cursor::read_uleb128 reads it back.
inline void append_uleb128(std::string& bytes, uint64_t value) {
  for (; value >= 0x80; value >>= 7) bytes += static_cast<char>((value & 0x7f) | 0x80);
  bytes += static_cast<char>(value);
}

}  // namespace proflens
