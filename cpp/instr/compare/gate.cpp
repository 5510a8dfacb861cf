#include "instr/compare/gate.hpp"

#include <fmt/format.h>

#include "instr/catalogue/reasons.hpp"
#include "instr/merge/kinds.hpp"

namespace proflens {
namespace {

void judge_layer(const Diff& diff, const Thresholds& thresholds, bool names_layer,
                 Findings& findings) {
  // A sum of many fractions can fall just short of 100% for two equal profiles.
  constexpr double kSummingError = 1e-7;
  const auto check = [&](Reason reason, double percent, std::optional<double> least) {
    if (!least || percent + kSummingError >= *least) return;
    Diagnostic missed = Diagnostic(reason)
                            .with("percent", percent_text(percent, *least))
                            .with("minimum", fmt::format("{}%", *least))
                            .with("base_total", Count{diff.before().total()})
                            .with("new_total", Count{diff.after().total()});
    if (names_layer) missed.facts.push_back({"layer", std::string(name_of(diff.layer()))});
    findings.add(std::move(missed));
  };
  check(InstrReason::OverlapTooLow, 100 * diff.overlap(), thresholds.min_overlap);
  check(InstrReason::TotalTooLow, 100 * fraction(diff.after().total(), diff.before().total()),
        thresholds.min_total);
}

}  // namespace

std::string percent_text(double percent, double missed_bound) {
  constexpr double kRounding = 0.0005;
  const bool is_close = percent < missed_bound && percent >= missed_bound - kRounding;
  return fmt::format("{:.{}f}%", percent, is_close ? 8 : 3);
}

Findings judge(const Diff& diff, const Thresholds& thresholds) {
  Findings findings;
  const Profile& before = diff.before().profile();
  const Profile& after = diff.after().profile();
  if (const auto kinds = differing_kinds(before.flags, after.flags);
      kinds && !before.functions.empty() && !after.functions.empty()) {
    findings.add(Diagnostic(InstrReason::KindsDiffer)
                     .with("base_kind", kinds->first)
                     .with("new_kind", kinds->second));
  }
  if (!thresholds.min_overlap && !thresholds.min_total) return findings;
  const Layer other = diff.layer() == Layer::Plain ? Layer::ContextSensitive : Layer::Plain;
  const bool has_both = has_layer(before, other);
  if (diff.before().total() == 0) {
    findings.add(Diagnostic(InstrReason::BaseWithoutCounts));
    return findings;
  }
  judge_layer(diff, thresholds, has_both, findings);
  if (has_both) {
    const Diff others(before, after, other);
    if (others.before().total() > 0) judge_layer(others, thresholds, true, findings);
  }
  return findings;
}

}  // namespace proflens
