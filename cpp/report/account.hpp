#pragma once

#include "merge/account.hpp"
#include "report/json.hpp"
#include "report/terminal.hpp"

namespace proflens {

Json account_json(const Account& account);

/// What went wrong with each input, and all that there is to say about the merge. A clean merge
/// prints nothing.
void write_account(const Account& account, TerminalReport& terminal);

}  // namespace proflens
