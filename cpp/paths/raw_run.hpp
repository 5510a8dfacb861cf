#pragma once

#include "base/diagnostics/result.hpp"
#include "paths/flags.hpp"
#include "paths/path_syntax.hpp"
#include "paths/question.hpp"

namespace proflens::paths {

/// Follows the runtime from start-up, through the call, to the writing of a raw profile, and fills
/// in the answer on the way. The flags' system is settled. Fails if nothing is written.
Result<> follow_raw_run(const Question& question, const Flags& flags, PathSyntax syntax,
                        Answer& answer);

}  // namespace proflens::paths
