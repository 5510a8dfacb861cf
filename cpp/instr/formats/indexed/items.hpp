#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "instr/formats/indexed/header.hpp"
#include "instr/model/profile.hpp"

namespace proflens::indexed {

/// One name of the hash table, with the bytes of its records.
struct Item {
  ByteRange range;
  uint64_t name_ref;
  std::string_view name;
  Cursor records;
};

/// Reads the item at the cursor, without looking into its records.
Result<Item> read_item(Cursor& cursor);

/// The same, but only if the name matches its MD5. Cheap enough to try at every offset.
std::optional<Item> take_genuine_item(Cursor& cursor);

/// Appends the item's functions to the profile.
Result<> read_records(const Item& item, uint32_t version, Profile& profile);

}  // namespace proflens::indexed
