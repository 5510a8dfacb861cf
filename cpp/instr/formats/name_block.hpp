#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/bytes/cursor.hpp"
#include "base/diagnostics/result.hpp"
#include "instr/model/section.hpp"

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

/// A block whose lengths have been checked against its section.
struct NameBlock {
  Section section;
  uint64_t number;
  ByteRange range;
  /// With the two lengths before the payload.
  Bytes whole;
  Bytes payload;
  uint64_t plain_size;
  bool is_packed;

  /// Also passes the zeros after it.
  static Result<NameBlock> read(Cursor& cursor, Section section, uint64_t number);
  Diagnostic corrupt(std::string_view detail) const;
};

/// What a section's blocks inflate to, as far as their lengths can be followed.
uint64_t plain_size_of_blocks(Cursor section);

/// A block of names that are joined by the separator, without compression.
std::string plain_name_block(std::string_view joined);

}  // namespace proflens
