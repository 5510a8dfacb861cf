#include "base/diagnostics/findings.hpp"

#include <algorithm>
#include <utility>

#include "base/diagnostics/limits.hpp"

namespace proflens {
namespace {

/// A wrong version explains whatever else is found, so it comes first. Then the gravest.
int rank_of(const Diagnostic& diagnostic) {
  if (is_about_the_consumer(diagnostic.code())) return 0;
  return 3 - std::to_underlying(diagnostic.severity);
}

}  // namespace

void Findings::add(Diagnostic diagnostic) {
  worst_ = std::max(worst_.value_or(Severity::Note), diagnostic.severity);
  uint64_t& kept = kept_by_code_[diagnostic.code()];
  if (kept == limits::kDiagnosticsPerCode) {
    ++omitted_[diagnostic.code()];
    return;
  }
  ++kept;
  const auto place = std::ranges::upper_bound(kept_, rank_of(diagnostic), {}, rank_of);
  kept_.insert(place, std::move(diagnostic));
}

void Findings::add_all(const Findings& other) {
  for (const Diagnostic& diagnostic : other.kept_) add(diagnostic);
  for (const auto& [code, count] : other.omitted_) omitted_[code] += count;
  worst_ = std::max(worst_, other.worst_);
}

Findings Findings::rewritten(
    const std::function<std::optional<Diagnostic>(Diagnostic)>& edit) const {
  Findings result;
  for (const Diagnostic& diagnostic : kept_) {
    if (auto edited = edit(diagnostic)) result.add(*std::move(edited));
  }
  for (const auto& [code, count] : omitted_) {
    if (result.kept_by_code_.contains(code)) result.omitted_[code] += count;
  }
  return result;
}

const Diagnostic* Findings::first_error() const {
  const auto found = std::ranges::find(kept_, Severity::Error, &Diagnostic::severity);
  return found == kept_.end() ? nullptr : &*found;
}

}  // namespace proflens
