#pragma once

#include "instr/merge/merger.hpp"
#include "workspace/program_set.hpp"

namespace proflens {

/// Whether each count of a profile is at most that of the sums, so that it adds no code that ran.
bool is_contained_in(const Profile& profile, const Profile& sums);

/// Counts the code of the programs with the plain sums of a merge. `set_aside` were found beside
/// them.
Measurement measure(ProgramSet programs, Merged merged, std::vector<SetAsideFile> set_aside,
                    const MeasureOptions& options, const Threads& threads = kOneThread);

}  // namespace proflens
