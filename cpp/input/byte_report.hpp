#pragma once

#include <string>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "base/json/declaration.hpp"
#include "input/byte_map.hpp"

// The bytes of a file, for the page and the terminal.
namespace proflens {
namespace json {

/// A section, or bytes that belong to none. Its range is of the bytes that the file has.
struct Region {
  std::string section;
  /// Which profile of a raw file, from 1. 0 outside of any.
  uint64_t profile = 0;
  uint64_t offset = 0;
  uint64_t length = 0;
  /// How many more bytes it should have.
  uint64_t missing = 0;
  JSON_FIELDS(Region, section, profile, offset, length, missing)
};

/// Of the inflated bytes, if the file is a whole gzip stream.
struct ByteMap {
  uint64_t size = 0;
  std::vector<Region> regions;
  JSON_FIELDS(ByteMap, size, regions)
};

struct Field {
  uint64_t offset = 0;
  uint64_t length = 0;
  std::string owner;
  std::string name;
  std::string value;
  JSON_FIELDS(Field, offset, length, owner, name, value)
};

/// Some bytes, and the fields that overlap them.
struct ByteWindow {
  uint64_t offset = 0;
  /// Two digits to a byte.
  std::string hex;
  std::vector<Field> fields;
  JSON_FIELDS(ByteWindow, offset, hex, fields)
};

}  // namespace json

json::ByteMap regions_json(const ByteMap& map);
json::ByteWindow window_json(const ByteMap& map, ByteRange window);

/// Lines that show the field that a diagnostic points to, and its bytes. None if it points nowhere.
std::vector<std::string> bytes_excerpt(const ByteMap& map, const Diagnostic& diagnostic);

}  // namespace proflens
