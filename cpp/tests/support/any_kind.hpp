// Reading and merging as the hosts do, whatever the kind of the files.
#pragma once

#include "tests/support/merging.hpp"
#include "workspace/inspection.hpp"
#include "workspace/merge.hpp"

namespace proflens::testing {

/// The bytes of a file in e2e/fixtures.
std::string fixture(std::string_view path);

/// As `examine_bytes`.
Inspection inspect_bytes(std::string_view bytes, std::string_view llvm = "");

MergeOutcome merge_any(const Inputs& inputs, const MergePlan& plan = {});

/// The bytes of a merge of sample profiles that must succeed.
std::string merge_samples(const Inputs& inputs, const sample::MergeOptions& options = {});

inline std::string as_sample_text(const Inputs& inputs) {
  return merge_samples(inputs, {.encoding = sample::Encoding::Text});
}

}  // namespace proflens::testing
