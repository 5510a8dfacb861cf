#pragma once

#include <charconv>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "base/bytes/bytes.hpp"

namespace proflens {

/// Buffered output. The host says where it drains to, and calls `flush` at the end.
class Sink {
 public:
  using Drain = std::function<void(Bytes)>;

  explicit Sink(Drain drain, size_t capacity = size_t{1} << 18)
      : drain_(std::move(drain)),
        buffer_(std::make_unique_for_overwrite<uint8_t[]>(capacity)),
        capacity_(capacity) {}

  void write(Bytes bytes) {
    if (bytes.size() > capacity_ - used_) [[unlikely]] {
      flush();
      if (bytes.size() > capacity_) return drain_(bytes);
    }
    if (bytes.empty()) return;
    std::memcpy(buffer_.get() + used_, bytes.data(), bytes.size());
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
    if (used_ > 0) drain_({buffer_.get(), used_});
    used_ = 0;
  }

 private:
  Drain drain_;
  std::unique_ptr<uint8_t[]> buffer_;
  size_t capacity_;
  size_t used_ = 0;
};

/// All that `write` puts into a sink.
template <typename Write>
std::string collect(const Write& write) {
  std::string text;
  Sink sink([&](Bytes bytes) { text += as_text(bytes); }, 4096);
  write(sink);
  sink.flush();
  return text;
}

}  // namespace proflens
