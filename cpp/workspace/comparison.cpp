#include "workspace/comparison.hpp"

namespace proflens {

Comparison::Comparison(const Examination& base, const Examination& next,
                       const CompareOptions& options)
    : base_(base), next_(next) {
  if (base.findings.reaches(Severity::Error) || next.findings.reaches(Severity::Error)) return;
  diff_.emplace(*base.profile, *next.profile,
                options.layer ? *options.layer : layer_to_compare(*base.profile, *next.profile));
  findings_ = judge(*diff_, options.thresholds.fields);
}

json::Judgement Comparison::judgement() const {
  return {file_json(base_), file_json(next_), passed(), {findings_json(findings_)}};
}

std::span<const uint32_t> Comparison::select(const ChangeQuery& query) {
  if (query != query_) selected_ = select_changes(*diff_, query);
  query_ = query;
  return selected_;
}

}  // namespace proflens
