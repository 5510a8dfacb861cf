#pragma once

#include <cstdint>

#include "base/bytes/cursor.hpp"

namespace proflens::coverage {

/// A row of ULEB128 numbers. After one that is cut off or too large all are 0, so a reader need
/// only ask `is_broken` before it trusts what it has built.
class Numbers {
 public:
  explicit Numbers(Bytes bytes) : rest_(bytes) {}

  bool is_broken() const { return is_broken_; }
  Bytes rest() const { return rest_; }

  uint64_t next(uint64_t largest = UINT64_MAX) {
    uint64_t value = 0;
    if (!rest_.empty() && rest_[0] < 0x80) [[likely]] {
      value = rest_[0];
      rest_ = rest_.subspan(1);
    } else {
      value = next_long();
    }
    return value <= largest ? value : give_up();
  }

  uint32_t next_32() { return static_cast<uint32_t>(next(UINT32_MAX)); }

  /// How many things follow, each of at least this many bytes.
  size_t next_count(size_t least_bytes = 1) {
    const uint64_t count = next();
    return static_cast<size_t>(count <= rest_.size() / least_bytes ? count : give_up());
  }

  /// A length, and that many bytes.
  Bytes next_bytes() {
    const size_t size = next_count();
    const Bytes bytes = rest_.first(size);
    rest_ = rest_.subspan(size);
    return bytes;
  }

 private:
  uint64_t next_long() {
    // Nine bytes cannot overflow.
    uint64_t value = 0;
    for (size_t size = 0; size < 9 && size < rest_.size(); ++size) {
      value |= uint64_t{rest_[size] & 0x7fU} << 7 * size;
      if (rest_[size] >= 0x80) continue;
      rest_ = rest_.subspan(size + 1);
      return value;
    }
    Cursor cursor(rest_, {0, rest_.size()});
    const auto number = cursor.read_uleb128();
    if (!number) return give_up();
    rest_ = slice_from(rest_, cursor.offset());
    return *number;
  }

  uint64_t give_up() {
    is_broken_ = true;
    rest_ = {};
    return 0;
  }

  Bytes rest_;
  bool is_broken_ = false;
};

}  // namespace proflens::coverage
