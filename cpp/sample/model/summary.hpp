#pragma once

#include "sample/model/profile.hpp"

namespace proflens::sample {

/// As LLVM makes it: contexts are first added up by their functions, and a callee that was copied
/// into its own function is counted only there.
Summary summarize(const Profile& profile);

/// The one that a compiler goes by: the stored one, if there is one.
inline Summary summary_of(const Profile& profile) {
  return profile.stored_summary ? *profile.stored_summary : summarize(profile);
}

}  // namespace proflens::sample
