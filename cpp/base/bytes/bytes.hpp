#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include "base/diagnostics/place.hpp"

namespace proflens {

static_assert(std::endian::native == std::endian::little, "proflens runs on little-endian hosts");

using Bytes = std::span<const uint8_t>;

enum class ByteOrder : uint8_t { Little, Big };

/// Holds in every build: if a reader forgets to check a size, a crash is better than the bytes
/// next door.
inline void require_in_bounds(bool is_in_bounds) {
  if (!is_in_bounds) [[unlikely]]
    std::abort();
}

/// Reads at any alignment: real profiles do not keep to any.
template <typename T>
T load(const uint8_t* at, ByteOrder order = ByteOrder::Little) {
  T value;
  std::memcpy(&value, at, sizeof value);
  return order == ByteOrder::Little ? value : std::byteswap(value);
}

constexpr uint64_t padding_to_8(uint64_t size) { return (8 - size % 8) % 8; }

inline Bytes slice(Bytes file, ByteRange range) {
  require_in_bounds(range.offset <= file.size() && range.length <= file.size() - range.offset);
  return file.subspan(static_cast<size_t>(range.offset), static_cast<size_t>(range.length));
}

/// The part of a range that a file of this size has.
constexpr ByteRange clipped(ByteRange range, uint64_t size) {
  const uint64_t offset = std::min(range.offset, size);
  return {offset, std::min(range.length, size - offset)};
}

inline Bytes slice_from(Bytes file, uint64_t offset) {
  return slice(file, {offset, file.size() - offset});
}

inline bool is_all_zeros(Bytes bytes) {
  return std::ranges::all_of(bytes, [](uint8_t byte) { return byte == 0; });
}

inline std::string_view as_text(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Bytes as_bytes(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

inline std::string to_hex(Bytes bytes, std::string_view separator = "") {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const uint8_t byte : bytes) {
    if (!text.empty()) text += separator;
    text += {kDigits[byte >> 4], kDigits[byte & 15]};
  }
  return text;
}

}  // namespace proflens
