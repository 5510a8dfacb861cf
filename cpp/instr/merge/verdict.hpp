#pragma once

#include "instr/merge/account.hpp"

namespace proflens {

/// Says what the rejected and the empty inputs, and the files set aside, mean for the merge.
void judge_inputs(FailureMode mode, Account& account);

/// Fails a merge without functions, which would replace a file that has some.
void refuse_to_empty(const std::string& old_output, Account& account);

}  // namespace proflens
