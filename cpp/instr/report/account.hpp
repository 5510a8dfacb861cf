#pragma once

#include <string>

#include "instr/merge/account.hpp"
#include "instr/report/terminal.hpp"

namespace proflens {

/// The text of the account that docs/json.md describes.
std::string account_json(const Account& account);

/// What went wrong with each input, and all that there is to say about the merge. A clean merge
/// prints nothing.
void write_account(const Account& account, TerminalReport& terminal);

}  // namespace proflens
