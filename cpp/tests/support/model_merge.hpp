#pragma once

#include <cstdint>
#include <string>

#include "tests/support/merging.hpp"

namespace proflens::testing {

/// The manual's rules for records, applied in the plainest way to what the reader finds in each
/// input. Gives what `dump` should make of an output of this indexed version.
std::string model_merge(const Inputs& inputs, uint32_t version = 14);

}  // namespace proflens::testing
