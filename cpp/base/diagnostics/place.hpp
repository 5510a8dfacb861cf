#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace proflens {

/// A part of a file. Each kind of file has its own enumeration of them, with a `name_of`.
class SectionId {
 public:
  constexpr explicit SectionId(std::string_view id) : id_(id) {}
  template <typename Section>
    requires std::is_enum_v<Section>
  constexpr SectionId(Section section) : id_(name_of(section)) {}

  constexpr std::string_view id() const { return id_; }
  friend bool operator==(SectionId, SectionId) = default;

 private:
  std::string_view id_;
};

/// Bytes of a file. Offsets stay 64 bits wide until checked, because wasm's size_t has 32.
struct ByteRange {
  uint64_t offset = 0;
  uint64_t length = 0;

  constexpr uint64_t end() const { return offset + length; }
  constexpr bool overlaps(ByteRange other) const {
    return std::max(offset, other.offset) < std::min(end(), other.end());
  }
  bool operator==(const ByteRange&) const = default;
};

}  // namespace proflens
