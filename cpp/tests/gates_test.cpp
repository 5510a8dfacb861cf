#include "tests/support/any_kind.hpp"
#include "workspace/comparison.hpp"
#include "workspace/gate_reasons.hpp"
#include "workspace/severities.hpp"

namespace proflens::testing {
namespace {

TEST(Severities, ADeniedNoteTakesTheOutputAway) {
  MergeOutcome merged = run_merge({"f\n1\n1\n5\n", ""});
  Severities{.denied = {Code::Truncated}}.apply(merged.account);
  EXPECT_TRUE(merged.account.output);
  Severities{.denied = {Code::EmptyRawProfile}}.apply(merged.account);
  EXPECT_FALSE(merged.account.output);
  expect_reason(merged.account.findings, GateReason::Denied,
                "nothing was written, as `--deny` asks for empty-raw-profile");
}

TEST(MaxStale, GoesByTheCountsOfTheBase) {
  const Inspection base = inspect_bytes("f\n1\n1\n1\n\ng\n1\n1\n3\n");
  const Inspection next = inspect_bytes("f\n2\n1\n99\n\ng\n1\n1\n3\n");
  EXPECT_TRUE(Comparison(base, next, {.max_stale = 25}).passed());
  expect_reason(Comparison(base, next, {.max_stale = 24}).findings(), GateReason::TooMuchStale,
                "stale functions hold 25.000% of the base's counts, above the maximum of 24%");
}

}  // namespace
}  // namespace proflens::testing
