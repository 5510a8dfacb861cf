#pragma once

#include <cstdint>
#include <set>

#include "base/diagnostics/name_samples.hpp"
#include "instr/merge/account.hpp"

// A folder often holds a merge of its own runs. Adding it would count them twice.
namespace proflens {

/// The sum of each count times a number that its place gives. So it is the same in any format,
/// sparse or not, and that of a merge is the sum of those of its inputs.
uint64_t digest_of_counts(const Profile& profile);

/// The inputs with a `counts_digest` that only repeat what the others add up to.
std::set<InputId> find_earlier_merges(const InputAccounts& inputs, uint64_t digest_of_all);

/// The one note that names those that were left out.
Diagnostic describe_earlier_merges(NameSamples files);

}  // namespace proflens
