#pragma once

#include <string_view>

namespace proflens {

/// What is wrong with an extended regular expression, or nothing. C libraries each give their own
/// meaning to what POSIX leaves undefined, so only the rest is handed to them.
std::string_view fault_in_pattern(std::string_view pattern);

}  // namespace proflens
