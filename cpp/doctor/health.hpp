#pragma once

#include <string_view>

#include "doctor/reading.hpp"

namespace proflens {

/// Adds what may mislead in a file that was read to its end.
void check_health(std::string_view name, Reading& reading);

}  // namespace proflens
