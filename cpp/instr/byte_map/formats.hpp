#pragma once

#include <string>

#include "base/bytes/cursor.hpp"
#include "base/names/name_table.hpp"
#include "input/byte_map.hpp"
#include "instr/formats/raw/part.hpp"

namespace proflens {

void map_raw_part(ByteMap& map, const raw::Part& part, uint64_t number);
/// Returns false if no indexed header can be read there.
bool map_indexed(ByteMap& map, uint64_t start);

// What both formats have.
void decode_preamble(FieldList& fields, Bytes file, uint64_t start);
void decode_binary_ids(FieldList& fields, Cursor section, bool is_padded = true);
void decode_name_blocks(FieldList& fields, Cursor section);
/// Decodes as far as the block makes sense. `describe` words a call target or vtable.
void decode_value_block(FieldList& fields, Cursor block,
                        const std::function<std::string(uint64_t)>& describe);

}  // namespace proflens
