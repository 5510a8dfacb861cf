#pragma once

#include "cli/cov_sources.hpp"
#include "cli/output.hpp"
#include "cli/system_threads.hpp"
#include "workspace/measurement.hpp"

namespace proflens::cli {

/// What the three subcommands of `proflens-cov` share: the inputs, measured, with all that there is
/// to say about them already on standard error.
class CovJob {
 public:
  explicit CovJob(const CovCommand& command);

  /// Null if nothing could be measured.
  const coverage::Coverage* coverage() const {
    return measurement_.coverage ? &*measurement_.coverage : nullptr;
  }
  const CovSources& sources() const { return sources_; }
  const Threads& threads() const { return threads_; }
  /// The named sources that the mappings have.
  const std::vector<coverage::FileIndex>& named_files() const { return named_files_; }
  /// These, or else all that are not ignored.
  std::vector<coverage::FileIndex> files() const;
  coverage::llvm_cov::Style style_for(const Output& out) const;
  ExitStatus status() const { return measurement_.reaches(Severity::Error) ? Fault : Fine; }

 private:
  const CovCommand& command_;
  CovSources sources_;
  SystemThreads threads_;
  Measurement measurement_;
  std::vector<coverage::FileIndex> named_files_;
};

void warn(const std::string& message);

}  // namespace proflens::cli
