#pragma once

#include <vector>

#include "coverage/model.hpp"

namespace proflens::coverage::llvm_cov {

struct LcovBranch {
  uint32_t line = 0;
  uint64_t if_true = 0;
  uint64_t if_false = 0;
};

/// A file's branches in the order of llvm-cov's lcov, with those of a macro on the line of its use.
/// `unify` adds up all that have one place, which for a macro's is the whole use.
std::vector<LcovBranch> lcov_branches(const Coverage& coverage, FileIndex file, bool unify);

}  // namespace proflens::coverage::llvm_cov
