#pragma once

#include "sample/model/profile.hpp"

namespace proflens::sample {

/// Like the digest of counters, that of a merge is the sum of those of its inputs.
inline uint64_t digest_of_totals(const Profile& profile) {
  uint64_t digest = 0;
  for (const Function& function : profile.functions)
    digest += function.total() * (profile.names.ref(function.name()) | 1);
  return digest;
}

}  // namespace proflens::sample
