#pragma once

#include <cstdint>

#include "tests/support/merging.hpp"

namespace proflens::testing {

/// A dozen weighted files of one kind of instrumentation, the same for one seed on any machine:
/// mostly runs of three programs that share functions, built for various versions and targets.
/// Among them are other builds of a function, moved and folded functions, unknown targets, counts
/// that saturate, files with two profiles, indexed files, and empty and cut ones.
Inputs random_runs(uint32_t seed);

}  // namespace proflens::testing
