#pragma once

#include "base/bytes/cursor.hpp"
#include "base/diagnostics/result.hpp"

namespace proflens::program::dwarf {

/// What decides the sizes of a unit's values.
struct Encoding {
  uint16_t version = 0;
  uint8_t address_size = 0;
  uint8_t offset_size = 0;
};

/// The value of an attribute, as it is stored.
struct Value {
  enum Meaning : uint8_t {
    Number,
    Block,
    Text,
    StringOffset,
    LineStringOffset,
    StringIndex,
    ForeignString
  };

  Meaning meaning = Number;
  uint64_t number = 0;
  /// Of a block, or of text that is stored in place.
  Bytes bytes;
};

/// The one form whose value stands in the abbreviation.
inline constexpr uint64_t kImplicitConstant = 0x21;

/// Of up to 8 bytes. Nothing if it passes the end.
std::optional<uint64_t> read_fixed(Cursor& cursor, uint64_t size);
/// In two's complement.
std::optional<uint64_t> read_sleb128(Cursor& cursor);

bool is_known_form(uint64_t form);
/// Nothing if the value passes the end, or its form is not known.
std::optional<Value> read_value(Cursor& cursor, uint64_t form, Encoding encoding);

}  // namespace proflens::program::dwarf
