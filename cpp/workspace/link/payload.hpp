#pragma once

#include <string>

#include "base/bytes/bytes.hpp"
#include "base/diagnostics/result.hpp"
#include "workspace/link/shared_report.hpp"

namespace proflens::link {

/// Codes, reasons, sections and facts go by their lasting ids, never by their numbers.
std::string write_payload(SharedReport report);
/// Accepts only what can be worded and drawn.
Result<SharedReport> read_payload(Bytes payload);

}  // namespace proflens::link
