#pragma once

#include "instr/merge/account.hpp"
#include "instr/merge/hash_scheme.hpp"

namespace proflens {

/// Chooses the format and version of the output, removes from the profile what that cannot hold,
/// and reports both the losses and what its consumer will not match.
OutputAccount fit_to_target(const MergeOptions& options, const HashEvidence& evidence,
                            Profile& profile, Account& account);

}  // namespace proflens
