#pragma once

#include "base/bytes/bytes.hpp"

namespace proflens {

/// Whether the start of a file is that of a profile, be it whole, damaged or encoded.
bool may_be_profile(Bytes start);

}  // namespace proflens
