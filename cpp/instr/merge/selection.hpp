#pragma once

#include <optional>
#include <string_view>

#include "instr/merge/account.hpp"

namespace proflens {

/// Removes the functions that the name filters and `sparse` leave out. A name's records must be
/// adjacent, and go or stay together.
void select_functions(const MergeOptions& options, Profile& profile, Account& account);

}  // namespace proflens
