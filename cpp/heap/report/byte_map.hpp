#pragma once

#include <cstdint>

#include "input/byte_map.hpp"

namespace proflens::heap {

/// Of a raw file. `least_size` is how long it is known to have been, if it is cut short.
ByteMap map_bytes(Bytes content, uint64_t least_size);

}  // namespace proflens::heap
