#include "workspace/comparison.hpp"

#include <fmt/format.h>

#include "heap/reasons.hpp"
#include "sample/model/kinds.hpp"
#include "workspace/gate_reasons.hpp"

namespace proflens {

std::optional<Diagnostic> why_incomparable(const Inspection& base, const Inspection& next) {
  for (const Inspection* const file : {&base, &next}) {
    if (file->heap && !file->heap->is_empty() &&
        (!file->profile || file->profile->functions.empty()))
      return Diagnostic(HeapReason::NotCompared).with_private("file", file->name);
  }
  if (base.samples && next.samples)
    return sample::why_unlike(base.samples->profile.traits, base.name, next.samples->profile.traits,
                              next.name);
  if (!base.samples && !next.samples) return std::nullopt;
  const auto kind_of = [](const Inspection& file) -> sample::KindOfFile {
    return {file.samples ? "samples" : "instrumentation counters", file.name};
  };
  return sample::mixed_kinds(kind_of(base), kind_of(next));
}

Comparison::Comparison(const Inspection& base, const Inspection& next,
                       const CompareOptions& options)
    : base_(base), next_(next) {
  if (base.findings.reaches(Severity::Error) || next.findings.reaches(Severity::Error)) return;
  if (auto why = why_incomparable(base, next)) {
    findings_.add(*std::move(why));
    return;
  }
  if (base.samples) {
    aligned_.emplace(base.samples->profile, next.samples->profile);
    diff_.emplace(aligned_->before(), aligned_->after(), Layer::Plain);
  } else {
    diff_.emplace(*base.profile, *next.profile,
                  options.layer ? *options.layer : layer_to_compare(*base.profile, *next.profile));
  }
  findings_ = judge(*diff_, options.thresholds.fields);
  const double stale =
      100 * fraction(diff_->tally(ChangeKind::Stale).total_before, diff_->before().total());
  constexpr double kRoundingError = 1e-9;
  if (options.max_stale && stale > *options.max_stale + kRoundingError) {
    findings_.add(Diagnostic(GateReason::TooMuchStale)
                      .with("percent", percent_text(stale))
                      .with("maximum", fmt::format("{}%", *options.max_stale)));
  }
}

json::Judgement Comparison::judgement() const {
  return {file_json(base_), file_json(next_), passed(), {findings_json(findings_)}};
}

Listing<json::CounterRow> Comparison::counters_of(const Change& change) const {
  Listing<json::CounterRow> listing = counter_listing(*diff_, change);
  if (!aligned_) return listing;
  std::vector<std::string> places = aligned_->places_of(change);
  listing.columns.front() = {"place", "Line", ColumnType::Text};
  listing.size = std::min(listing.size, places.size());
  listing.row = [counters = std::move(listing.row), places = std::move(places)](size_t index) {
    json::CounterRow row = counters(index);
    row.place = places[index];
    return row;
  };
  return listing;
}

std::span<const uint32_t> Comparison::select(const ChangeQuery& query) {
  if (query != query_) selected_ = select_changes(*diff_, query);
  query_ = query;
  return selected_;
}

}  // namespace proflens
