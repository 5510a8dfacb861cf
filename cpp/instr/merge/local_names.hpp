#pragma once

#include "instr/merge/account.hpp"
#include "instr/merge/record_store.hpp"

// An IR profile calls a local function `file:name` up to LLVM 17, and `file;name` from 18 on.
namespace proflens {

/// The names that `consumer`, or else the release of the newest input, spells in the other way.
/// Their new spellings are added to the store's names.
Respelling respell_local_names(const Release* consumer, const InputAccounts& inputs,
                               RecordStore& store);

/// Warns of local functions that this release will look up under another name. They are left so
/// only beside front-end records, whose colon must stay.
void judge_local_names(const Release& consumer, const Profile& profile, Findings& findings);

}  // namespace proflens
