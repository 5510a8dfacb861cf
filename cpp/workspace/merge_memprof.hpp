#pragma once

#include <map>

#include "workspace/merge.hpp"

namespace proflens {

/// Gives the result the MemProf data of the inputs that went in, or fails it if it cannot hold
/// that.
void carry_memprof(std::map<InputId, heap::Profile> of_inputs, const MergeOptions& options,
                   MergeResult& result);

}  // namespace proflens
