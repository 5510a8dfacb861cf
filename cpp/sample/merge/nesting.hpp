#pragma once

#include "base/diagnostics/findings.hpp"
#include "base/diagnostics/result.hpp"
#include "sample/merge/options.hpp"
#include "sample/model/profile.hpp"

namespace proflens::sample {

/// `Flat` adds up the contexts of each function or, if there are none, makes each inlined callee a
/// call. `Nested` makes each context an inlined callee of its caller.
Result<> change_nesting(Nesting nesting, Profile& profile, Findings& findings);

}  // namespace proflens::sample
