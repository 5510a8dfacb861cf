#include "workspace/merge_job.hpp"

#include <utility>

#include "report/account.hpp"

namespace proflens {

MergeJob::MergeJob(const MergeOptions& options) : options_verdict_(check_options(options)) {
  if (options_verdict_) merger_.emplace(options);
}

std::optional<std::span<uint8_t>> MergeJob::reserve(uint64_t size) { return input_.renew(size); }

void MergeJob::add(const std::string& name, ByteRange bytes, const std::string& weight,
                   bool is_last) {
  if (bytes.offset > input_.size() || bytes.length > input_.size() - bytes.offset) {
    return reject(name, bytes.length, describe(HostFailure::Unreadable, 0));
  }
  auto factor = parse_weight(weight);
  if (!factor) return reject(name, bytes.length, std::move(factor.error()));
  if (merger_) merger_->add({next_input_++, name, *factor, is_last}, slice(input_.bytes(), bytes));
}

void MergeJob::reject(const std::string& name, uint64_t size, Diagnostic why) {
  if (merger_) merger_->reject({next_input_++, name}, size, std::move(why));
}

std::string MergeJob::finish() {
  input_ = {};
  if (merger_) merged_ = merger_->finish();
  merger_.reset();
  if (!options_verdict_) merged_.emplace().account.findings.add(options_verdict_.error());
  return to_text(account_json(merged_->account));
}

void MergeJob::write(Sink& out) const {
  if (merged_ && merged_->account.output) merged_->write(out);
}

}  // namespace proflens
