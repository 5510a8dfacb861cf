#pragma once

#include "merge/account.hpp"

namespace proflens {

/// Says what the rejected and the empty inputs mean for the merge.
void judge_inputs(FailureMode mode, Account& account);

}  // namespace proflens
