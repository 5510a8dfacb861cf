#pragma once

#include <cstdint>

#include "input/byte_map.hpp"
#include "sample/examination.hpp"

namespace proflens::sample {

/// The file and its examination must outlive the map. `least_size` is how long the file is known to
/// have been, if it is cut short.
ByteMap map_bytes(Bytes content, const Examination& file, uint64_t least_size);

}  // namespace proflens::sample
