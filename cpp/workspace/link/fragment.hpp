#pragma once

#include <string>
#include <string_view>

#include "base/diagnostics/result.hpp"
#include "workspace/link/shared_report.hpp"

namespace proflens::link {

/// `report=VERSION.LENGTH.PAYLOAD.end`, which follows the `#` of a link.
std::string write_fragment(const SharedReport& report);
/// The same for a payload that is written already.
std::string wrap_payload(std::string_view payload);
/// Takes a fragment, or a whole link. Line breaks and spaces in it do no harm.
Result<SharedReport> read_fragment(std::string_view link);

}  // namespace proflens::link
