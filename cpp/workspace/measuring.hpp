#pragma once

#include "workspace/program_set.hpp"
#include "workspace/run_set.hpp"

namespace proflens {

/// Merges the profiles, and counts the code of the programs. `set_aside` were found beside them.
Measurement measure(ProgramSet programs, std::vector<GivenProfile> profiles,
                    std::vector<SetAsideFile> set_aside, const MeasureOptions& options,
                    const Threads& threads = kOneThread);

}  // namespace proflens
