#pragma once

#include <string_view>

#include "instr/doctor/reading.hpp"

namespace proflens {

/// Adds what may mislead in a file that was read to its end.
void check_health(std::string_view name, bool is_among_others, Reading& reading);

}  // namespace proflens
