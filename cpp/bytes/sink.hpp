#pragma once

#include <charconv>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bytes/bytes.hpp"

namespace proflens {

/// Buffered output. The host says where it drains to, and calls `flush` at the end.
class Sink {
 public:
  using Drain = std::function<void(Bytes)>;

  explicit Sink(Drain drain) : drain_(std::move(drain)), buffer_(kCapacity) {}

  void write(Bytes bytes) {
    if (bytes.size() > kCapacity - used_) [[unlikely]] {
      flush();
      if (bytes.size() > kCapacity) return drain_(bytes);
    }
    if (bytes.empty()) return;
    std::memcpy(buffer_.data() + used_, bytes.data(), bytes.size());
    used_ += bytes.size();
  }

  /// As little-endian bytes.
  template <std::unsigned_integral T>
  void put(T value) {
    write({reinterpret_cast<const uint8_t*>(&value), sizeof value});
  }

  Sink& operator<<(std::string_view text) {
    write(as_bytes(text));
    return *this;
  }

  /// As decimal digits.
  Sink& operator<<(uint64_t number) {
    char digits[20];
    return *this << std::string_view(digits, std::to_chars(digits, digits + 20, number).ptr);
  }

  void flush() {
    if (used_ > 0) drain_({buffer_.data(), used_});
    used_ = 0;
  }

 private:
  static constexpr size_t kCapacity = size_t{1} << 18;

  Drain drain_;
  std::vector<uint8_t> buffer_;
  size_t used_ = 0;
};

/// All that `write` puts into a sink.
template <typename Write>
std::string collect(const Write& write) {
  std::string text;
  Sink sink([&](Bytes bytes) { text += as_text(bytes); });
  write(sink);
  sink.flush();
  return text;
}

}  // namespace proflens
