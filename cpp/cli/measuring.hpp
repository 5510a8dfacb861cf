#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/bytes/threads.hpp"
#include "cli/input_set.hpp"
#include "workspace/measurement.hpp"

namespace proflens::cli {

/// Merges the set's profiles and counts the code of its programs. It prints nothing.
Measurement measure(const InputSet& inputs, const MeasureOptions& options, const Threads& threads,
                    const std::optional<std::string>& sources = {});

}  // namespace proflens::cli
