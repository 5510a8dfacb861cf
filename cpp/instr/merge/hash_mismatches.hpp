#pragma once

#include <span>
#include <utility>
#include <vector>

#include "instr/merge/account.hpp"
#include "instr/merge/record_store.hpp"

namespace proflens {

/// A name with more than one record, and those records.
using ContestedName = std::pair<NameId, std::vector<RecordId>>;

/// Reports the functions whose hashes show a stale input. What two compilers explain is one
/// finding, which comes first. Functions that different programs each define for themselves are no
/// finding.
void judge_hashes(const RecordStore& store, std::span<const ContestedName> contested, bool is_ir,
                  Account& account);

}  // namespace proflens
