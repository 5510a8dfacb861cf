#pragma once

#include <string_view>

#include "base/bytes/bytes.hpp"
#include "base/diagnostics/diagnostic.hpp"
#include "input/reasons.hpp"

namespace proflens {

/// Says what a file is that was given as a profile, with what its content adds to that.
Diagnostic describe_other_file(OtherFileReason reason, std::string_view what,
                               std::string_view remedy, Bytes content);

}  // namespace proflens
