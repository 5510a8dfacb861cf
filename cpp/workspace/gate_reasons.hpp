#pragma once

#include <span>

#include "base/diagnostics/reason.hpp"

namespace proflens {

/// What fails only because the user has asked for that.
enum class GateReason { Denied, TooMuchStale };

std::span<const ReasonEntry> catalogue_of(GateReason);

}  // namespace proflens
