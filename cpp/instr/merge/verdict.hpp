#pragma once

#include "instr/merge/account.hpp"

namespace proflens {

/// Says what the rejected and the empty inputs, and the files set aside, mean for the merge.
void judge_inputs(FailureMode mode, Account& account);

/// For a merge without functions: fails it if the file that it would replace has any.
void refuse_to_empty(const Examination& old_output, Account& account);

}  // namespace proflens
