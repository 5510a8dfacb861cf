#pragma once

#include <cstdint>
#include <string_view>

#include "diagnostics/diagnostic.hpp"

namespace proflens {

/// What only a front end can see go wrong.
enum class HostFailure { TooLarge, TooManyFiles, Unreadable, OutOfMemory, Crashed };

/// `size` is in bytes, or in files for TooManyFiles. `detail` is the host's own message.
Diagnostic describe(HostFailure failure, uint64_t size, std::string_view detail = "");

}  // namespace proflens
