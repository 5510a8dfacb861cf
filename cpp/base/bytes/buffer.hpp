#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>

#include "base/bytes/bytes.hpp"

namespace proflens {

/// Reusable memory for a file. Unlike a vector it is not cleared, and it can fail to grow.
class Buffer {
 public:
  /// In wasm this is just under 2 GiB. The allocator needs the rest for itself.
  static constexpr uint64_t kMostBytes = PTRDIFF_MAX - (1 << 18);

  /// Keeps the content. False, with nothing changed, if there is not that much memory.
  [[nodiscard]] bool resize(uint64_t size) {
    if (size > capacity_) {
      if (size > kMostBytes) return false;
      const size_t old_lead = lead();
      uint8_t* const old = block_.release();
      void* const grown = std::realloc(old, static_cast<size_t>(size) + kAlignment);
      block_.reset(grown != nullptr ? static_cast<uint8_t*>(grown) : old);
      if (grown == nullptr) return false;
      if (lead() != old_lead) std::memmove(data(), block_.get() + old_lead, size_);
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

  uint8_t* data() { return block_.get() + lead(); }
  size_t size() const { return size_; }
  Bytes bytes() const { return {block_.get() + lead(), size_}; }

 private:
  struct Free {
    void operator()(uint8_t* memory) const { std::free(memory); }
  };

  /// The kernel copies a file into whole cache lines much faster.
  static constexpr size_t kAlignment = 64;

  size_t lead() const { return (0 - reinterpret_cast<uintptr_t>(block_.get())) % kAlignment; }

  std::unique_ptr<uint8_t, Free> block_;
  size_t size_ = 0;
  uint64_t capacity_ = 0;
};

}  // namespace proflens
