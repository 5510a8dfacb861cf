#include "workspace/comparison.hpp"

#include "instr/compare/gate.hpp"

namespace proflens {

void Comparison::add(const std::string& name) {
  if (files_.size() == 2) return;
  files_.push_back(examine(name, input_.bytes(), kExamineToCompare));
  files_.back().inflated.reset();
  input_ = {};
}

std::string Comparison::compare(const std::string& layer, double min_overlap, double min_total) {
  diff_.reset();
  query_.reset();
  if (files_.size() < 2) return "null";
  const Examination& before = files_[0];
  const Examination& after = files_[1];
  if (before.findings.reaches(Severity::Error) || after.findings.reaches(Severity::Error)) {
    return to_text(verdict_json(before, after, {}));
  }
  diff_.emplace(
      *before.profile, *after.profile,
      layer.empty() ? layer_to_compare(*before.profile, *after.profile) : layer_named(layer));
  const auto given = [](double percent) {
    return percent >= 0 ? std::optional(percent) : std::nullopt;
  };
  Json json = verdict_json(before, after, judge(*diff_, {given(min_overlap), given(min_total)}));
  json.update(diff_json(*diff_));
  return to_text(json);
}

Listing Comparison::listing(const ListingRequest& request) {
  if (!diff_) return {};
  if (request.table == "counters") {
    return request.subject < diff_->changes().size()
               ? counter_listing(*diff_, diff_->changes()[request.subject])
               : Listing();
  }
  ChangeQuery query{.search = request.search, .by_loss = request.sort == "loss"};
  if (!request.filter.empty()) query.kind = named<ChangeKind>(kChangeKindIds, request.filter);
  if (query != query_) selected_ = select_changes(*diff_, query);
  query_ = query;
  return change_listing(*diff_, selected_);
}

}  // namespace proflens
