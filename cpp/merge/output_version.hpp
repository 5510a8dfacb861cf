#pragma once

#include <cstdint>

#include "merge/account.hpp"
#include "merge/hash_scheme.hpp"

namespace proflens {

/// The lowest indexed version that a release behind the newest input writes, raised only if the
/// data needs it. Notes when the inputs leave the choice in doubt.
uint32_t infer_version(const Profile& profile, const HashEvidence& evidence, Account& account);

/// Warns of inputs whose hashes or bitmaps a reader of this indexed version will take for others.
void judge_version_fit(uint32_t version, const HashEvidence& evidence, Account& account);

/// Warns of local functions that this release will look up under another name.
void judge_local_names(const Release& reader, const Profile& profile, Findings& findings);

}  // namespace proflens
