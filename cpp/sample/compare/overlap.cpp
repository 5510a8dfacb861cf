#include "sample/compare/overlap.hpp"

#include <algorithm>
#include <cmath>

#include "base/bytes/numbers.hpp"
#include "sample/model/summary.hpp"

namespace proflens::sample {
namespace {

uint64_t samples_in(const Profile& profile) {
  uint64_t samples = 0;
  for (const Function& function : profile.functions)
    samples = saturating_add(samples, function.body().line_totals().samples);
  return samples;
}

void increase(uint64_t& sum, uint64_t more) { sum = saturating_add(sum, more); }

class Scorer {
 public:
  explicit Scorer(const ProfilePair& profiles)
      : profiles_(profiles),
        base_threshold_(summary_of(profiles.base).hot_threshold()),
        test_threshold_(summary_of(profiles.test).hot_threshold()) {}

  Overlap score() && {
    overlap_.scores = {samples_in(profiles_.base), samples_in(profiles_.test)};
    for (const auto& functions : profiles_.functions()) score_function(functions);
    return std::move(overlap_);
  }

 private:
  std::pair<LineTotals, LineTotals> totals_of(const Pair<Body>& bodies) const {
    return {bodies.base ? bodies.base->line_totals(base_threshold_) : LineTotals(),
            bodies.test ? bodies.test->line_totals(test_threshold_) : LineTotals()};
  }

  void score_function(const Pair<const Function*>& functions) {
    const Pair<Body> bodies = bodies_of(functions);
    const auto [base, test] = totals_of(bodies);
    const bool is_shared = bodies.base && bodies.test;
    overlap_.functions.add(bodies.base.has_value(), bodies.test.has_value());
    overlap_.hot_functions.add(bodies.base && base.largest >= base_threshold_,
                               bodies.test && test.largest >= test_threshold_);

    SampleScores scores{base.samples, test.samples};
    SampleScores& all = overlap_.scores;
    const double distance = distance_between(bodies, scores);
    const double base_weight = fraction(scores.base, all.base);
    const double test_weight = fraction(scores.test, all.test);
    if (is_shared)
      scores.similarity =
          std::max(0.0, 1 - distance / 2) * (1 - std::abs(base_weight - test_weight));
    all.similarity += scores.similarity * (base_weight + test_weight) / 2;
    increase(all.only_base, scores.only_base);
    increase(all.only_test, scores.only_test);
    increase(all.smaller, scores.smaller);
    increase(all.larger, scores.larger);
    overlap_.by_function.push_back({functions, scores, test.largest});
  }

  /// The sum, over the lines, of the differences between their shares of the two functions.
  double distance_between(const Pair<Body>& bodies, SampleScores& scores) {
    if (!bodies.base || !bodies.test) {
      const auto [base, test] = totals_of(bodies);
      return add_counts(
          bodies.base ? Pair<uint64_t>{base.samples} : Pair<uint64_t>{std::nullopt, test.samples},
          base.hot_lines + test.hot_lines, scores);
    }
    double distance = 0;
    const auto samples_of = [](const Line& line) { return line.samples; };
    for (const auto& [base, test] : lines_of(bodies))
      distance += add_counts({base.transform(samples_of), test.transform(samples_of)}, 1, scores);
    for (const Pair<Body>& callees : profiles_.callees_of(bodies))
      distance += distance_between(callees, scores);
    return distance;
  }

  /// For one line, or for all that only one side has of a callee. Gives their distance.
  double add_counts(const Pair<uint64_t>& counts, uint64_t hot_lines, SampleScores& scores) {
    const uint64_t base = counts.base.value_or(0);
    const uint64_t test = counts.test.value_or(0);
    if (!counts.test) increase(scores.only_base, base);
    if (!counts.base) increase(scores.only_test, test);
    increase(scores.smaller, std::min(base, test));
    increase(scores.larger, std::max(base, test));
    overlap_.hot_lines.add(base >= base_threshold_, test >= test_threshold_, hot_lines);
    return std::abs(fraction(base, scores.base) - fraction(test, scores.test));
  }

  const ProfilePair& profiles_;
  uint64_t base_threshold_;
  uint64_t test_threshold_;
  Overlap overlap_;
};

}  // namespace

void Shared::add(bool in_base, bool in_test, uint64_t count) {
  if (in_base || in_test) (!in_test ? only_base : !in_base ? only_test : both) += count;
}

double Shared::share() const { return fraction(both, both + only_base + only_test); }

Overlap overlap_of(const ProfilePair& profiles) { return Scorer(profiles).score(); }

}  // namespace proflens::sample
