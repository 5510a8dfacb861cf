#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>

#include "bytes/bytes.hpp"

namespace proflens {

/// Reusable memory for a file. Unlike a vector it is not cleared, and it can fail to grow.
class Buffer {
 public:
  /// Keeps the content. False, with nothing changed, if there is not that much memory.
  [[nodiscard]] bool resize(uint64_t size) {
    if (size > capacity_) {
      if (size > PTRDIFF_MAX) return false;
      uint8_t* const old = data_.release();
      void* const grown = std::realloc(old, static_cast<size_t>(size));
      data_.reset(grown != nullptr ? static_cast<uint8_t*>(grown) : old);
      if (grown == nullptr) return false;
      capacity_ = size;
    }
    size_ = static_cast<size_t>(size);
    return true;
  }

  /// Room for other content. The old goes first, so that growing needs no room for both.
  std::optional<std::span<uint8_t>> renew(uint64_t size) {
    if (size > capacity_) *this = {};
    if (!resize(size)) return std::nullopt;
    return std::span(data(), size_);
  }

  uint8_t* data() { return data_.get(); }
  size_t size() const { return size_; }
  Bytes bytes() const { return {data_.get(), size_}; }

 private:
  struct Free {
    void operator()(uint8_t* memory) const { std::free(memory); }
  };

  std::unique_ptr<uint8_t, Free> data_;
  size_t size_ = 0;
  uint64_t capacity_ = 0;
};

}  // namespace proflens
