#pragma once

#include "instr/report/json.hpp"

namespace proflens {

/// Every code with all its messages, and every release: what the site's reference pages are made
/// of.
Json reference_json();

}  // namespace proflens
