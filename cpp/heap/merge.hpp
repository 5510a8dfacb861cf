#pragma once

#include <span>

#include "base/diagnostics/findings.hpp"
#include "base/releases.hpp"
#include "heap/model/profile.hpp"

namespace proflens::heap {

/// Joins indexed profiles, of which there is at least one, in a way that does not depend on their
/// order. Allocations are listed side by side, as a compiler judges each on its own. The version is
/// the newest among the inputs, or the nearest that the consumer reads; that must be LLVM 15 or
/// later.
Profile merge(std::span<const Profile> inputs, const Release* consumer, Findings& findings);

}  // namespace proflens::heap
