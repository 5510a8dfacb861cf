#pragma once

#include <string>
#include <vector>

#include "instr/byte_map/byte_map.hpp"
#include "instr/report/json.hpp"

// The bytes of a file, for the page and the terminal.
namespace proflens {

/// The map of the bytes that a file's findings point into.
ByteMap map_of(const Examination& file, Bytes bytes);

Json regions_json(const ByteMap& map);
/// A window's bytes in hexadecimal, and the fields that overlap it.
Json window_json(const ByteMap& map, ByteRange window);

/// Lines that show the field that a diagnostic points to, and its bytes. None if it points nowhere.
std::vector<std::string> bytes_excerpt(const ByteMap& map, const Diagnostic& diagnostic);

}  // namespace proflens
