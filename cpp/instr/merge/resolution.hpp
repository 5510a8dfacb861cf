#pragma once

#include <cstdint>

#include "instr/merge/account.hpp"
#include "instr/merge/record_store.hpp"

namespace proflens {

/// Ends the store: chooses between records that cannot be added, and accounts for what was lost.
/// In the result, a name's records are adjacent and in the order of their hashes.
Profile resolve(RecordStore& store, uint64_t flags, Account& account);

}  // namespace proflens
