#include "cli/cov_command.hpp"

#include "cli/cov_job.hpp"

namespace proflens::cli {

namespace llvm_cov = coverage::llvm_cov;

ExitStatus CovCommand::report() const {
  const CovJob job(*this);
  if (job.coverage() == nullptr) return Fault;
  if (lists_functions && job.named_files().empty())
    throw UsageError("-show-functions needs sources: name them after the program");
  Output out("-");
  const std::vector<coverage::FileIndex> files = job.files();
  const llvm_cov::Report tables{*job.coverage(), files, columns, job.style_for(out)};
  if (lists_functions) {
    tables.write_functions(out.sink());
  } else {
    tables.write_files({}, job.threads(), out.sink());
  }
  out.commit();
  return job.status();
}

ExitStatus CovCommand::export_data() const {
  const CovJob job(*this);
  if (job.coverage() == nullptr) return Fault;
  Output out("-");
  const auto write = format == "lcov" ? llvm_cov::write_lcov : llvm_cov::write_json;
  out.write_exact_text(
      [&](Sink& sink) { write(*job.coverage(), job.files(), exporting, job.threads(), sink); });
  out.commit();
  return job.status();
}

}  // namespace proflens::cli
