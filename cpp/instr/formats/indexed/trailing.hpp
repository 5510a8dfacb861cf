#pragma once

#include <cstdint>

#include "instr/formats/indexed/header.hpp"
#include "instr/model/profile.hpp"

namespace proflens::indexed {

/// Reads all that follows the hash table, which ends at `start`.
Result<> read_trailing_sections(const Header& header, uint64_t start, Profile& profile);

}  // namespace proflens::indexed
