#pragma once

#include <cstdint>
#include <optional>

#include "base/bytes/bytes.hpp"

namespace proflens {

/// Walks one range of a file and knows its offset in that file.
/// Callers ask `has` first, since only they can say what is missing.
class Cursor {
 public:
  Cursor(Bytes file, ByteRange range, ByteOrder order = ByteOrder::Little)
      : file_(file.data()), offset_(range.offset), end_(range.end()), order_(order) {
    require_in_bounds(range.offset <= end_ && end_ <= file.size());
  }

  uint64_t offset() const { return offset_; }
  uint64_t remaining() const { return end_ - offset_; }
  ByteOrder order() const { return order_; }
  bool at_end() const { return offset_ == end_; }
  /// Divides, because multiplying two declared sizes could overflow.
  bool has(uint64_t count, uint64_t stride = 1) const { return count <= remaining() / stride; }
  ByteRange next(uint64_t length) const { return {offset_, length}; }
  ByteRange last(uint64_t length) const { return {offset_ - length, length}; }

  Bytes take(uint64_t length) {
    require_in_bounds(has(length));
    offset_ += length;
    return {file_ + (offset_ - length), static_cast<size_t>(length)};
  }

  /// A cursor over the next bytes, which this one skips.
  Cursor split(uint64_t length) {
    Cursor part = *this;
    take(length);
    part.end_ = offset_;
    return part;
  }

  template <typename T>
  T read() {
    return load<T>(take(sizeof(T)).data(), order_);
  }

  uint64_t skip_zeros() {
    const uint64_t start = offset_;
    while (offset_ < end_ && file_[offset_] == 0) ++offset_;
    return offset_ - start;
  }

  /// Nothing if the number passes the end or 64 bits.
  std::optional<uint64_t> read_uleb128() {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && !at_end(); shift += 7) {
      const auto byte = read<uint8_t>();
      if (shift == 63 && byte > 1) break;
      value |= uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) return value;
    }
    return std::nullopt;
  }

 private:
  const uint8_t* file_;
  uint64_t offset_;
  uint64_t end_;
  ByteOrder order_;
};

}  // namespace proflens
