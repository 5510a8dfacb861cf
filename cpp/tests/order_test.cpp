#include <numeric>

#include "instr/order/partition.hpp"
#include "instr/report/order.hpp"
#include "tests/support/expect.hpp"

namespace proflens::testing {
namespace {

TEST(Order, HasEachFunctionOnceAndTouchesFewerPagesThanTheirNumbersDo) {
  // Four kinds of run, whose functions are interleaved.
  std::vector<TemporalTrace> traces(4);
  std::vector<uint64_t> by_number(512);
  std::iota(by_number.begin(), by_number.end(), 1);
  for (const uint64_t function : by_number) traces[function % 4].name_refs.push_back(function);
  const std::vector<uint64_t> order = order_functions(traces);
  EXPECT_TRUE(std::ranges::is_permutation(order, by_number));
  EXPECT_LT(3 * page_fault_area(order, traces), 2 * page_fault_area(by_number, traces));
}

TEST(Order, NamesTheFileOfALocalFunctionInAComment) {
  const Examination file = examine_bytes(
      ":ir\n:temporal_prof_traces\n1\n1\n1\nmain,a.c;f,\nmain\n1\n1\n5\n\na.c;f\n1\n1\n5\n");
  const std::string text = collect([&](Sink& out) { write_order(*file.profile, 0, out); });
  EXPECT_TRUE(text.starts_with("# Ordered 2 functions\n") && text.ends_with("main\n# a.c\nf\n"))
      << text;
  EXPECT_FALSE(why_no_order(file));
}

TEST(Order, NeedsTraces) {
  Findings findings;
  findings.add(why_no_order(examine_bytes("f\n1\n1\n5\n")).value());
  expect_reason(findings, InstrReason::NoTraces,
                "the profile holds no temporal traces, and so gives no order")
      .with_severity(Severity::Warning);
}

}  // namespace
}  // namespace proflens::testing
