#pragma once

#include "workspace/measurement.hpp"

namespace proflens {

/// Takes from the measurement of a baseline what the current one has said of the same programs.
/// Functions that have changed are to be expected there, so they get one note.
void quieten_baseline(Measurement& baseline, const Measurement& current);

}  // namespace proflens
