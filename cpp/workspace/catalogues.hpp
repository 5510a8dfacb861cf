#pragma once

#include <span>
#include <vector>

#include "base/diagnostics/place.hpp"
#include "base/diagnostics/reason.hpp"

// What the kinds of input can say, taken together: for the error index, and to read a link.
namespace proflens {

std::vector<std::span<const ReasonEntry>> all_catalogues();
std::span<const Reason> all_reasons();
std::span<const SectionId> all_sections();

}  // namespace proflens
