#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/diagnostics/code.hpp"

namespace proflens::cli {

/// ": did you mean X?" for the known word that this is likely a typo of, or nothing.
std::string suggestion_for(std::string_view typed, std::span<const std::string> known);

/// Throws a UsageError for a code that there is not.
const CodeEntry& code_named(const std::string& id);

}  // namespace proflens::cli
