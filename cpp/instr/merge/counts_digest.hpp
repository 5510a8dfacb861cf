#pragma once

#include <cstdint>

#include "instr/formats/raw/part.hpp"
#include "instr/model/profile.hpp"

// The sum of each count times a number that its place gives. So it is the same in any format,
// sparse or not, and that of a merge is the sum of those of its inputs.
namespace proflens {

uint64_t digest_of_counts(const Profile& profile);
uint64_t digest_of_counts(const raw::Part& run);

}  // namespace proflens
