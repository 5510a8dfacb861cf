#include "sample/reasons.hpp"
#include "sample/report/overlap.hpp"
#include "sample/report/show.hpp"
#include "tests/support/any_kind.hpp"
#include "tests/support/json.hpp"
#include "workspace/comparison.hpp"

namespace proflens::testing {
namespace {

constexpr std::string_view kText =
    "main:300:2\n 1: 100\n 2.3: 50 f:30 g:20\n 4: _Z4stepi:150\n  1: 150\nf:40:30\n 1: 40\n";

TEST(SampleViews, LeadFromAFunctionToItsInlinedCallee) {
  Core core;
  core.put(kText);
  EXPECT_EQ(core.ask("examine", {{"file", 0}})["sample"]["total_samples"], big("340"));
  const auto rows = [&](const Json& table) {
    return core.ask("samplePage", {{"table", table}})["rows"];
  };
  EXPECT_EQ(rows({{"table", "functions"}, {"sort", "head"}})[0]["function"], "f");
  EXPECT_EQ(rows({{"table", "targets"}})[0]["share"], 0.6);
  const Json callee = core.ask("sampleBody", {{"function", 0}})["inlined"][0];
  EXPECT_EQ(callee["function"], "step(int)");
  EXPECT_EQ(rows({{"table", "lines"}, {"body", callee["body"]}})[0]["samples"], big("150"));
  EXPECT_EQ(core.text("sampleBody", {{"function", 0}, {"body", 1}}),
            "error: there is no function or callee with the id 0");
}

TEST(SampleViews, ShowFindsAFunctionByItsWholeNameEvenAmongHashes) {
  const Inspection file = inspect_bytes(merge_samples({kText}, {.use_md5 = true}));
  EXPECT_EQ(reasons_of(sample::remarks_on(file.samples->profile, {.function = "main"})), Ids{});
  expect_reason(sample::remarks_on(file.samples->profile, {.function = "mai"}),
                SampleReason::NoSuchFunction, "no function has exactly this name: \"mai\"");
}

TEST(SampleViews, TheSearchFindsAWholeNameAmongHashes) {
  Core core;
  core.put(merge_samples({kText}, {.use_md5 = true}));
  core.ask("examine", {{"file", 0}});
  EXPECT_EQ(
      core.ask("samplePage", {{"table", {{"table", "functions"}, {"search", "main"}}}})["total"],
      1);
}

TEST(SampleViews, AProfileOverlapsItsHashedCopyInFull) {
  const Inspection named = inspect_bytes(kText);
  const Inspection hashed = inspect_bytes(merge_samples({kText}, {.use_md5 = true}));
  const std::string text = collect([&](Sink& out) {
    sample::write_overlap({named.samples->profile, hashed.samples->profile}, "a", "b", {}, out);
  });
  EXPECT_TRUE(text.contains("profile similarity: 100.000%")) << text;
}

TEST(SampleViews, ADiffNamesTheInlinedLineThatChanged) {
  Core core;
  for (const auto& [id, text] :
       {std::pair(1, "f:9:0\n 4: g:9\n  1: 9\n"), std::pair(2, "f:3:0\n 4: g:3\n  1: 3\n")}) {
    core.put(text);
    core.ask("examine", {{"file", id}});
  }
  Json request{{"base", 1}, {"new", 2}};
  EXPECT_EQ(core.ask("verdict", request)["figures"]["new_total"], big("3"));
  request["table"] = {{"table", "counters"}};
  EXPECT_EQ(core.ask("comparisonPage", request)["rows"][0]["place"], "4 g → 1");
}

}  // namespace
}  // namespace proflens::testing
