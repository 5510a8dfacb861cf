#pragma once

#include <string_view>

#include "base/bytes/bytes.hpp"

namespace proflens {

/// "zip", "tar", "tar.gz" or "zstd" for a file that a host may unpack, from its first few
/// kilobytes. Nothing for any other.
std::string_view container_of(Bytes start);

}  // namespace proflens
