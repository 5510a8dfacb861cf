#include "base/escape.hpp"

#include <algorithm>
#include <bit>

#include "base/bytes/bytes.hpp"

namespace proflens {
namespace {

/// The length of the character that the bytes begin with, or 0 if it is not safe to print.
size_t printable_length(Bytes bytes) {
  if (bytes[0] < 0x80) return bytes[0] >= ' ' && bytes[0] != 0x7f ? 1 : 0;
  const auto length = static_cast<size_t>(std::countl_one(bytes[0]));
  if (length < 2 || length > 4 || length > bytes.size()) return 0;
  uint32_t point = bytes[0] & (0x7fU >> length);
  for (const uint8_t byte : bytes.subspan(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) return 0;
    point = point << 6 | (byte & 0x3fU);
  }
  // The first of these also leaves out the C1 controls.
  constexpr uint32_t kSmallest[] = {0xa0, 0x800, 0x10000};
  const auto within = [&](uint32_t first, uint32_t last) {
    return point >= first && point <= last;
  };
  const bool is_character = within(kSmallest[length - 2], 0x10ffff) && !within(0xd800, 0xdfff);
  const bool reorders =
      point == 0x61c || within(0x200e, 0x200f) || within(0x2028, 0x202e) || within(0x2066, 0x2069);
  return is_character && !reorders ? length : 0;
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string safe;
  safe.reserve(text.size());
  for (Bytes rest = as_bytes(text); !rest.empty();) {
    const size_t length = printable_length(rest);
    if (length > 0) {
      safe += as_text(rest.first(length));
    } else {
      safe += "\\x" + to_hex(rest.first(1));
    }
    rest = rest.subspan(std::max<size_t>(length, 1));
  }
  return safe;
}

}  // namespace proflens
