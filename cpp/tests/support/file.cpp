#include "tests/support/file.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <stdexcept>

namespace proflens::testing {

ByteRange File::at(const std::string& place) const {
  if (!places.contains(place)) throw std::out_of_range("the file has no place named " + place);
  return places.at(place);
}

File File::patched(ByteRange field, uint64_t value) const {
  File copy = *this;
  copy.set(field, value);
  return copy;
}

void File::put(uint64_t value, uint64_t width, const std::string& place) {
  put_bytes(std::string(width, '\0'), place);
  set({size() - width, width}, value);
}

void File::put_bytes(std::string_view content, const std::string& place) {
  bytes += content;
  if (!place.empty()) mark(place, size() - content.size());
}

void File::mark(const std::string& place, uint64_t start) {
  places.emplace(place, ByteRange{start, size() - start});
}

void File::set(ByteRange field, uint64_t value) {
  for (uint64_t i = 0; i < field.length; ++i, value >>= 8) {
    const uint64_t index = order == ByteOrder::Little ? field.offset + i : field.end() - 1 - i;
    bytes.at(index) = static_cast<char>(value);
  }
}

std::string gzip(std::string_view plain) {
  constexpr int kGzipWindowBits = MAX_WBITS + 16;
  z_stream stream{};
  deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, kGzipWindowBits, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, plain.size()), '\0');
  stream.next_in = as_bytes(plain).data();
  stream.avail_in = static_cast<uInt>(plain.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

}  // namespace proflens::testing
