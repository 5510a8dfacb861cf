#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "base/bytes/bytes.hpp"

namespace proflens::testing {

/// The bytes of a made-up file, and where its fields and sections lie.
struct File {
  std::string bytes;
  ByteOrder order = ByteOrder::Little;
  std::map<std::string, ByteRange> places;

  operator std::string_view() const { return bytes; }
  uint64_t size() const { return bytes.size(); }
  /// Throws if the builder marked no such place.
  ByteRange at(const std::string& place) const;
  /// A copy with this number in a field, at the field's width and in the file's byte order.
  File with(const std::string& place, uint64_t value) const { return patched(at(place), value); }
  File patched(ByteRange field, uint64_t value) const;
  std::string cut(uint64_t size) const { return bytes.substr(0, size); }

  // For builders.
  void put(uint64_t value, uint64_t width, const std::string& place = "");
  void put_bytes(std::string_view content, const std::string& place = "");
  void put_zeros(uint64_t count) { bytes.append(count, '\0'); }
  /// Pads what was written since `start` to a multiple of 8 bytes.
  void pad_from(uint64_t start) { put_zeros((8 - (size() - start) % 8) % 8); }
  /// Names what was written since `start`. The first use of a name stands.
  void mark(const std::string& place, uint64_t start);
  void set(ByteRange field, uint64_t value);
};

std::string gzip(std::string_view plain);

}  // namespace proflens::testing
