#include <random>

#include "coverage/browse/dependencies.hpp"
#include "coverage/browse/gaps.hpp"
#include "coverage/browse/missing_tests.hpp"
#include "coverage/browse/scope.hpp"
#include "tests/support/counted_code.hpp"
#include "tests/support/expect.hpp"

namespace proflens::testing {
namespace {

using namespace coverage;
using namespace coverage::browse;
using report::LineCounts;

/// Of `&&` and `||` in any nesting, over the conditions from `first` up to `end`.
void link_at_random(Decision& decision, uint32_t first, uint32_t end, std::array<uint32_t, 2> exits,
                    std::mt19937& random) {
  if (end - first == 1) {
    decision.conditions[first].next = exits;
    return;
  }
  const auto middle = static_cast<uint32_t>(first + 1 + random() % (end - first - 1));
  std::array<uint32_t, 2> left_exits = exits;
  left_exits.at(random() % 2) = middle;
  link_at_random(decision, first, middle, left_exits, random);
  link_at_random(decision, middle, end, exits, random);
}

TestVector evaluated(const Decision& decision, uint64_t bits) {
  TestVector test{std::vector(decision.conditions.size(), Truth::NotEvaluated)};
  for (uint32_t at = 0; at != Condition::kDecides;
       at = decision.conditions[at].next.at(test.result ? 1 : 0)) {
    test.result = (bits >> at & 1) != 0;
    test.conditions[at] = test.result ? Truth::True : Truth::False;
  }
  return test;
}

bool is_a_way_through(const Decision& decision, const TestVector& test) {
  uint64_t bits = 0;
  for (size_t at = 0; at < test.conditions.size(); ++at)
    bits |= uint64_t{test.conditions[at] == Truth::True} << at;
  const TestVector real = evaluated(decision, bits);
  return real.conditions == test.conditions && real.result == test.result;
}

bool show_alone(const TestVector& one, const TestVector& other, size_t condition) {
  for (size_t at = 0; at < one.conditions.size(); ++at) {
    const auto [a, b] = std::pair(one.conditions[at], other.conditions[at]);
    const bool differ = a != b && a != Truth::NotEvaluated && b != Truth::NotEvaluated;
    if (differ != (at == condition)) return false;
  }
  return one.result != other.result;
}

TEST(MissingTests, CoverTheirConditionAndAreAsFewAsCanBe) {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    const auto size = static_cast<uint32_t>(2 + random() % 5);
    Decision decision{.conditions = std::vector<Condition>(size)};
    link_at_random(decision, 0, size, {Condition::kDecides, Condition::kDecides}, random);
    for (auto tests = random() % 3; tests > 0; --tests)
      decision.executed.push_back(evaluated(decision, random()));
    for (uint32_t condition = 0; condition < size; ++condition) {
      const auto has_partner = [&](const TestVector& test) {
        return std::ranges::any_of(decision.executed, [&](const TestVector& ran) {
          return show_alone(ran, test, condition);
        });
      };
      bool is_one_enough = false;
      for (uint64_t bits = 0; bits < 1U << size; ++bits)
        is_one_enough |= has_partner(evaluated(decision, bits));

      const std::vector<TestVector> tests = tests_to_cover(decision, condition);
      ASSERT_EQ(tests.size(), is_one_enough ? 1U : 2U) << round;
      for (const TestVector& test : tests) EXPECT_TRUE(is_a_way_through(decision, test)) << round;
      EXPECT_TRUE(is_one_enough ? has_partner(tests[0]) : show_alone(tests[0], tests[1], condition))
          << round;
    }
  }
}

TEST(MissingTests, AreNoneIfAConstantDecides) {
  // a && false
  Decision decision{.conditions = std::vector<Condition>(2)};
  decision.conditions[0].next = {Condition::kDecides, 1};
  decision.conditions[1].next = {Condition::kDecides, Condition::kRuledOut};
  EXPECT_TRUE(tests_to_cover(decision, 0).empty());
}

/// Two instantiations use one macro twice, on lines 2 and 3. It uses another.
CountedCode with_macros() {
  const auto instantiation = [](std::string name, uint64_t count) {
    return CountedFunction{
        std::move(name),
        {0, 1, 1, 1},
        {lines_run(1, 4, count), macro_use({2, 3}, 1, count), macro_use({3, 3}, 2, 0),
         lines_run(10, 11, count, 1), macro_use({11, 1}, 3, count, 1), lines_run(10, 11, 0, 2),
         lines_run(20, 20, count, 3)},
        {branch_at({20, 1}, count, 0, 3)}};
  };
  return {{"a.c", "m.h"}, {instantiation("f<int>", 2), instantiation("f<char>", 5)}};
}

TEST(Scope, OfAMacroHasTheCountsOfThatUseAlone) {
  const CountedCode code = with_macros();
  const Coverage& all = code.coverage;
  const std::vector<report::Exclusions> none(2);
  const Scope bodies = bodies_in(all, 0);
  EXPECT_EQ(macro_uses_in(all, bodies).size(), 2U);
  EXPECT_TRUE(expansion_at(all, bodies, {2, 4}).empty());

  const Scope first = expansion_at(all, bodies, {2, 3});
  EXPECT_EQ(file_of(all, first), 1U);
  const report::FileListing listing = list_scope(all, first, none);
  EXPECT_EQ(listing.totals.lines, (report::Figure{2, 2}));
  EXPECT_EQ(find_line(listing.lines, 10)->count, 7U);
  ASSERT_EQ(listing.branches.size(), 1U);
  EXPECT_EQ(listing.branches[0].place.start.line, 11U) << "where the inner macro is used";

  EXPECT_EQ(list_scope(all, expansion_at(all, bodies, {3, 3}), none).totals.lines,
            (report::Figure{2, 0}));
  const Scope inner = expansion_at(all, expansion_at(all, {bodies[1]}, {2, 3}), {11, 1});
  EXPECT_EQ(list_scope(all, inner, none).lines, (LineCounts{{{20, 20}, 5}}));
}

TEST(Gaps, AreInTheOrderOfTheirWorth) {
  const CountedCode code({"a.c"}, {{"short", {0}, {lines_run(1, 2, 0)}},
                                   {"long", {0}, {lines_run(3, 9, 0)}, {branch_at({4, 1}, 0, 0)}},
                                   {"ran",
                                    {0},
                                    {lines_run(10, 20, 9)},
                                    {branch_at({11, 1}, 2, 0), branch_at({12, 1}, 0, 9),
                                     branch_at({13, 1}, 4, 5), branch_at({14, 1}, 9, kFolded)}}});
  const report::Report report = code.report();
  const auto idle = idle_functions_of(report);
  ASSERT_EQ(idle.size(), 2U);
  EXPECT_EQ(std::pair(idle[0].function->name, idle[0].lines),
            std::pair(std::string_view("long"), uint64_t{7}));
  std::vector<uint32_t> lines;
  for (const OneSidedBranch& one : one_sided_branches_of(report))
    lines.push_back(one.branch->place.start.line);
  EXPECT_EQ(lines, (std::vector<uint32_t>{12, 11}));
}

TEST(Dependencies, AreNotTheFolderThatHoldsTheProject) {
  const CountedCode code(
      {"/home/.cargo/registry/x.rs", "/vendor/app/main.c", "/vendor/app/third_party/z.c"}, {});
  const Dependencies found = dependencies_in(code.report(), "/vendor/app/");
  EXPECT_EQ(found.files, 2U);
  EXPECT_EQ(found.patterns, (std::vector<std::string>{R"(/\.cargo/registry/)", "/third_party/"}));
}

}  // namespace
}  // namespace proflens::testing
