#pragma once

#include <cstdint>
#include <optional>

#include "bytes/cursor.hpp"

namespace proflens {

inline constexpr char kNameSeparator = '\x01';

/// The two lengths before a block of names, which is about one translation unit's.
struct NameBlockHeader {
  uint64_t plain_size;
  /// 0 if the names are not compressed.
  uint64_t packed_size;

  bool is_packed() const { return packed_size != 0; }
  uint64_t payload_size() const { return is_packed() ? packed_size : plain_size; }

  static std::optional<NameBlockHeader> read(Cursor& cursor) {
    const auto plain = cursor.read_uleb128();
    const auto packed = cursor.read_uleb128();
    return plain && packed ? std::optional(NameBlockHeader{*plain, *packed}) : std::nullopt;
  }
};

}  // namespace proflens
