#pragma once

#include <cstddef>
#include <cstdint>

#include "base/bytes/bytes.hpp"

namespace proflens {

/// How far past its output `quick_inflate` may write.
inline constexpr size_t kInflateSlack = 64;

/// Inflates a zlib stream of the kind that compilers write for names, to exactly `size` bytes, and
/// checks its Adler-32. False means that the stream is damaged or merely unusual: zlib can tell.
/// Inflating names with zlib takes a quarter of a large merge, and this less than half as long.
bool quick_inflate(Bytes packed, uint8_t* plain, size_t size);

}  // namespace proflens
