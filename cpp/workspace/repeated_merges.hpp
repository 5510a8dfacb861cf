#pragma once

#include <span>
#include <vector>

#include "workspace/run_set.hpp"

namespace proflens {

/// For each merged profile, whether the others hold the same runs: it is their sum, or has the very
/// counts of an earlier one. Smaller counts prove nothing, since a folder can have one for each
/// test. This asks for less evidence than a merge does, since an error changes no line's verdict.
std::vector<bool> find_repeated_merges(std::span<const GivenProfile> profiles,
                                       const Threads& threads);

}  // namespace proflens
