#include "workspace/session.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/support/expect.hpp"
#include "tests/support/samples.hpp"

namespace proflens::testing {
namespace {

using nlohmann::json;
using Rows = std::vector<int>;

class OpenSession : public ::testing::Test {
 protected:
  json open(std::string_view bytes, const std::string& llvm = "") {
    std::ranges::copy(bytes, session.reserve(bytes.size()).value().begin());
    return json::parse(session.open("input", llvm));
  }

  void open_four() {
    open(build(RawProfile{.records = {{"zeta", 1, {5, 1, 1}},
                                      {"_ZN5Shape4areaEv", 1, {1, 9}},
                                      {"shapes.c:alpha", 1, {5, 4, 4, 4}},
                                      {"Beta", 1, {0}}}}));
  }

  Rows rows(const std::string& search, const std::string& sort, bool descending = false,
            uint32_t first = 0, uint32_t count = 100) {
    const json page = page_json(
        session.listing(
            {.table = "functions", .search = search, .sort = sort, .descending = descending}),
        {first, count});
    Rows ids;
    for (const json& row : page["rows"]) ids.push_back(row["id"]);
    return ids;
  }

  Session session;
};

TEST_F(OpenSession, SortsByEachColumnAndKeepsTiesInFileOrder) {
  open_four();
  EXPECT_EQ(rows("", "file"), (Rows{0, 1, 2, 3}));
  EXPECT_EQ(rows("", "file", true), (Rows{3, 2, 1, 0}));
  EXPECT_EQ(rows("", "name"), (Rows{2, 3, 1, 0}));
  EXPECT_EQ(rows("", "counters"), (Rows{3, 1, 0, 2}));
  EXPECT_EQ(rows("", "first"), (Rows{3, 1, 0, 2}));
  EXPECT_EQ(rows("", "first", true), (Rows{0, 2, 1, 3}));
  EXPECT_EQ(rows("", "max", true), (Rows{1, 0, 2, 3}));
  EXPECT_EQ(rows("", "total", true), (Rows{2, 1, 0, 3}));
}

TEST_F(OpenSession, SearchesStoredAndDemangledNamesInEitherCase) {
  open_four();
  EXPECT_EQ(rows("shape::AREA", "file"), Rows{1});
  EXPECT_EQ(rows("_zn5", "file"), Rows{1});
  EXPECT_EQ(rows("shape", "total", true), (Rows{2, 1}));
  EXPECT_EQ(rows("nothing", "total", true), Rows{});
  EXPECT_EQ(rows("", "total", true), (Rows{2, 1, 0, 3}));
}

TEST_F(OpenSession, GivesAPageOfRowsAndTheirTotal) {
  open_four();
  EXPECT_EQ(rows("", "file", false, 1, 2), (Rows{1, 2}));
  EXPECT_EQ(rows("", "file", false, 3, UINT32_MAX), Rows{3});
  EXPECT_EQ(rows("", "file", false, UINT32_MAX, UINT32_MAX), Rows{});
  EXPECT_EQ(session.listing({.table = "functions", .search = "eta"}).size, 2U);
}

TEST_F(OpenSession, PagesCountersBitmapsAndSitesAcrossKinds) {
  open(build(full_raw_profile()));
  EXPECT_EQ(session.counters(0, 1, 5), R"(["0"])");
  EXPECT_EQ(session.bitmap(1, 1, 2), "[2,255]");
  EXPECT_EQ(json::parse(session.function_detail(1))["value_sites"], 3);
  const json sites = json::parse(session.value_sites(1, 1, 2));
  ASSERT_EQ(sites.size(), 2U);
  EXPECT_EQ(sites[0]["label"], "Indirect call site 1");
  EXPECT_EQ(sites[1]["label"], "Vtable site 0");
  EXPECT_EQ(sites[1]["values"][0]["name"], "secret_vtable");
  EXPECT_EQ(json::parse(session.value_sites(1, 0, 1)).size(), 1U);
  EXPECT_EQ(session.value_sites(1, 3, 1), "[]");
}

TEST_F(OpenSession, KeepsAll64BitsAndSaturatesTotals) {
  open(build(IndexedProfile{
      .records = {{"f", UINT64_MAX, {kLargestCount, 7}}, {"g", 1, {kPseudoWarm, 0}}}}));
  const json large = json::parse(session.function_detail(0));
  EXPECT_EQ(large["hash"], "0xffffffffffffffff");
  EXPECT_EQ(large["max"], "18446744073709551613");
  EXPECT_EQ(large["total"], "18446744073709551615");
  const json pseudo = json::parse(session.function_detail(1));
  EXPECT_EQ(pseudo["pseudo"], "warm");
  EXPECT_EQ(pseudo["total"], "0");
}

TEST_F(OpenSession, SendsValidJsonForANameThatIsNotUtf8) {
  open(build(RawProfile{.records = {{"a\xff\"\x1b"}}}));
  EXPECT_EQ(json::parse(session.function_detail(0))["name"], "a\uFFFD\"\x1b");
}

TEST_F(OpenSession, ForgetsAFileWhenTheNextOneFails) {
  EXPECT_EQ(session.function_detail(0), "null");
  open_four();
  EXPECT_EQ(rows("a", "name").size(), 4U);
  EXPECT_EQ(session.counters(4, 0, 1), "null");
  EXPECT_EQ(open(build(full_raw_profile()).cut(200))["status"], "error");
  EXPECT_EQ(rows("a", "name"), Rows{});
  EXPECT_EQ(session.function_detail(0), "null");
  EXPECT_EQ(open("")["status"], "warning");
  EXPECT_FALSE(session.reserve(UINT64_MAX));
}

TEST_F(OpenSession, JudgesTheSameBytesAgainForAnotherReader) {
  EXPECT_EQ(open(build(full_raw_profile(10)), "22")["status"], "ok");
  const json report = json::parse(session.open("input", "18"));
  EXPECT_EQ(report["diagnostics"][0]["code"], "raw-version-mismatch");
  EXPECT_EQ(report["functions"], 2);
}

TEST_F(OpenSession, CarriesADiagnosticWithItsPlaceAndFacts) {
  json diagnostic = open("f\n1\n1\nx\n")["diagnostics"][0];
  EXPECT_EQ(diagnostic["advice"].size(), 1U);
  diagnostic.erase("advice");
  diagnostic.erase("message");
  EXPECT_EQ(diagnostic, json::parse(R"({
    "code": "malformed", "reason": "count-not-integer", "severity": "error",
    "llvm_error": "malformed", "section": "records", "offset": 6, "length": 1, "line": 4,
    "facts": {"function": "f", "text": "x"}, "private_facts": ["function", "text"]})"));
}

TEST_F(OpenSession, SendsANumberTooLargeForJavaScriptAsAString) {
  const json report = open(build(full_raw_profile()).with("NumData", UINT64_MAX));
  EXPECT_EQ(report["diagnostics"][0]["facts"]["value"], "18446744073709551615");
}

}  // namespace
}  // namespace proflens::testing
