#include "workspace/merge_job.hpp"

#include <utility>

#include "base/diagnostics/file_reasons.hpp"
#include "base/diagnostics/wording.hpp"
#include "instr/report/account.hpp"

namespace proflens {

MergeJob::MergeJob(MergeOptions options, const std::string& llvm) {
  options.consumer = find_release(llvm);
  if (options.consumer == nullptr && !llvm.empty()) {
    merged_.account.findings.add(Diagnostic(FileReason::InvalidOption)
                                     .with("option", "release")
                                     .with_private("text", excerpt(llvm))
                                     .with("detail", "proflens knows no such LLVM release"));
  } else if (Result<> verdict = check_options(options); !verdict) {
    merged_.account.findings.add(std::move(verdict.error()));
  } else {
    merger_.emplace(options);
  }
}

std::optional<std::span<uint8_t>> MergeJob::reserve(uint64_t size) { return input_.renew(size); }

void MergeJob::add(const std::string& name, const std::string& weight, bool is_last) {
  auto factor = parse_weight(weight);
  if (!factor) return reject(name, input_.size(), std::move(factor.error()));
  if (merger_) merger_->add({next_input_++, name, *factor, is_last}, input_.bytes());
}

void MergeJob::reject(const std::string& name, uint64_t size, Diagnostic why) {
  if (merger_) merger_->reject({next_input_++, name}, size, std::move(why));
}

std::string MergeJob::finish() {
  input_ = {};
  if (merger_) merged_ = merger_->finish(std::move(set_aside_));
  merger_.reset();
  return account_json(merged_.account);
}

void MergeJob::write(Sink& out) const {
  if (merged_.account.output) merged_.write(out);
}

}  // namespace proflens
