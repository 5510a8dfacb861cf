#pragma once

#include "base/diagnostics/result.hpp"
#include "paths/flags.hpp"
#include "paths/path_syntax.hpp"
#include "paths/question.hpp"

namespace proflens::paths {

/// Fills in where the .gcda file that the flags name is written.
Result<> follow_gcov_run(const Question& question, const Flags& flags, PathSyntax syntax,
                         Answer& answer);

}  // namespace proflens::paths
