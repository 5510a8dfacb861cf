#pragma once

#include "instr/merge/account.hpp"
#include "instr/merge/hash_scheme.hpp"

namespace proflens {

/// Without a consumer, the lowest indexed version that a release behind the newest input writes,
/// raised only if the data needs it. With one, the newest that it reads and that keeps the meaning
/// of the inputs' hashes and bitmaps. Notes when the inputs leave the choice in doubt.
/// `evidence` is that of all inputs together.
uint32_t choose_version(const Release* consumer, const Profile& profile,
                        const HashEvidence& evidence, Account& account);

/// Warns of inputs whose hashes or bitmaps a consumer of this indexed version will take for others.
void judge_version_fit(uint32_t version, const HashEvidence& evidence, Account& account);

}  // namespace proflens
