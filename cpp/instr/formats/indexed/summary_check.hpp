#pragma once

#include "base/diagnostics/result.hpp"
#include "instr/formats/indexed/header.hpp"
#include "instr/model/profile.hpp"

namespace proflens::indexed {

/// Fails if the records do not add up to the stored summaries, which are all the checksum that the
/// counts have.
Result<> check_summaries(const Header& header, const Profile& profile);

}  // namespace proflens::indexed
