#pragma once

#include <cstdint>

#include "input/byte_map.hpp"

namespace proflens {

/// The map of what is, or was, an instrumentation profile. `least_size` is how long the file is
/// known to have been, if it is cut short.
ByteMap map_profile(Bytes file, uint64_t least_size = 0);

}  // namespace proflens
