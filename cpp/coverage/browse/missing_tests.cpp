#include "coverage/browse/missing_tests.hpp"

#include <optional>
#include <utility>

namespace proflens::coverage::browse {
namespace {

constexpr Truth truth_of(bool value) { return value ? Truth::True : Truth::False; }

/// A way through the decision that evaluates `condition`, has this result, and agrees with each
/// value that is given. It prefers the value of the result, since that leaves the conditions alone
/// which a way to the opposite result needs.
std::optional<TestVector> find_way(const Decision& decision, uint32_t condition,
                                   const std::vector<Truth>& given, bool result) {
  struct Step {
    uint32_t at;
    bool has_passed;
    int values_tried = 0;
  };
  TestVector way{std::vector(given.size(), Truth::NotEvaluated), result};
  std::vector<std::array<bool, 2>> is_seen(given.size());
  for (std::vector<Step> steps{{0, condition == 0}}; !steps.empty();) {
    const auto [at, has_passed, values_tried] = steps.back();
    if (steps.back().values_tried++ == 2) {
      way.conditions[at] = Truth::NotEvaluated;
      steps.pop_back();
      continue;
    }
    const bool value = values_tried == 0 ? result : !result;
    const uint32_t next = decision.conditions[at].next[value ? 1 : 0];
    if (given[at] == truth_of(!value) || next == Condition::kRuledOut) continue;
    way.conditions[at] = truth_of(value);
    if (next == Condition::kDecides) {
      if (has_passed && value == result) return way;
    } else if (!std::exchange(is_seen[next][has_passed ? 1 : 0], true)) {
      steps.push_back({next, has_passed || next == condition});
    }
  }
  return std::nullopt;
}

std::optional<TestVector> partner_of(const Decision& decision, uint32_t condition,
                                     const TestVector& test) {
  std::vector<Truth> given = test.conditions;
  if (given[condition] == Truth::NotEvaluated) return std::nullopt;
  given[condition] = truth_of(given[condition] == Truth::False);
  return find_way(decision, condition, given, !test.result);
}

}  // namespace

std::vector<TestVector> tests_to_cover(const Decision& decision, uint32_t condition) {
  for (const TestVector& test : decision.executed) {
    if (auto partner = partner_of(decision, condition, test)) return {*std::move(partner)};
  }
  for (const bool value : {false, true}) {
    std::vector given(decision.conditions.size(), Truth::NotEvaluated);
    given[condition] = truth_of(value);
    const auto first = find_way(decision, condition, given, false);
    const auto second = first ? partner_of(decision, condition, *first) : std::nullopt;
    if (first && second) return {*first, *second};
  }
  return {};
}

}  // namespace proflens::coverage::browse
