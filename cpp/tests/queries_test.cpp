#include "tests/support/expect.hpp"
#include "tests/support/json.hpp"
#include "tests/support/samples.hpp"

namespace proflens::testing {
namespace {

using Rows = std::vector<int>;

class OpenProfile : public ::testing::Test {
 protected:
  Json open(std::string_view bytes, const std::string& llvm = "", int id = 0) {
    core.put(bytes);
    return core.ask("examine", {{"file", id}, {"llvm", llvm}});
  }

  Json about(const char* query, int function, uint64_t first = 0, uint64_t count = 100) {
    return core.ask(query, {{"id", function}, {"range", {{"first", first}, {"count", count}}}});
  }

  void open_four() {
    open(build(RawProfile{.records = {{"zeta", 1, {5, 1, 1}},
                                      {"_ZN5Shape4areaEv", 1, {1, 9}},
                                      {"shapes.c:alpha", 1, {5, 4, 4, 4}},
                                      {"Beta", 1, {0}}}}));
  }

  Rows rows(const std::string& search, const std::string& sort, bool descending = false,
            uint32_t first = 0, uint32_t count = 100) {
    const Json page = core.ask(
        "functions", {{"query", {{"search", search}, {"sort", sort}, {"descending", descending}}},
                      {"range", {{"first", first}, {"count", count}}}});
    Rows ids;
    for (const Json& row : page["rows"]) ids.push_back(row["id"]);
    return ids;
  }

  Core core;
};

TEST_F(OpenProfile, SortsByEachColumnAndKeepsTiesInFileOrder) {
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

TEST_F(OpenProfile, SearchesStoredAndDemangledNamesInEitherCase) {
  open_four();
  EXPECT_EQ(rows("shape::AREA", "file"), Rows{1});
  EXPECT_EQ(rows("_zn5", "file"), Rows{1});
  EXPECT_EQ(rows("shape", "total", true), (Rows{2, 1}));
  EXPECT_EQ(rows("nothing", "total", true), Rows{});
  EXPECT_EQ(rows("", "total", true), (Rows{2, 1, 0, 3}));
}

TEST_F(OpenProfile, GivesAPageOfRowsAndTheirTotal) {
  open_four();
  EXPECT_EQ(rows("", "file", false, 1, 2), (Rows{1, 2}));
  EXPECT_EQ(rows("", "file", false, 3, UINT32_MAX), Rows{3});
  EXPECT_EQ(rows("", "file", false, UINT32_MAX, UINT32_MAX), Rows{});
  EXPECT_EQ(
      core.ask("profilePage", {{"table", {{"table", "functions"}, {"search", "eta"}}}})["total"],
      2);
}

TEST_F(OpenProfile, PagesCountersBitmapsAndSitesAcrossKinds) {
  open(build(full_raw_profile()));
  EXPECT_EQ(about("counters", 0, 1, 5), Json::array({big("0")}));
  EXPECT_EQ(about("bitmap", 1, 1, 2).dump(), "[2,255]");
  EXPECT_EQ(about("functionDetail", 1)["value_sites"], 3);
  const Json sites = about("valueSites", 1, 1, 2);
  ASSERT_EQ(sites.size(), 2U);
  EXPECT_EQ(sites[0]["label"], "Indirect call site 1");
  EXPECT_EQ(sites[1]["label"], "Vtable site 0");
  EXPECT_EQ(sites[1]["values"][0]["name"], "secret_vtable");
  EXPECT_EQ(about("valueSites", 1, 0, 1).size(), 1U);
  EXPECT_EQ(about("valueSites", 1, 3, 1), Json::array());
}

TEST_F(OpenProfile, KeepsAll64BitsAndSaturatesTotals) {
  open(build(IndexedProfile{
      .records = {{"f", UINT64_MAX, {kLargestCount, 7}}, {"g", 1, {kPseudoWarm, 0}}}}));
  const Json large = about("functionDetail", 0);
  EXPECT_EQ(large["hash"], big("0xffffffffffffffff"));
  EXPECT_EQ(large["max"], big("18446744073709551613"));
  EXPECT_EQ(large["total"], big("18446744073709551615"));
  const Json pseudo = about("functionDetail", 1);
  EXPECT_EQ(pseudo["pseudo"], "warm");
  EXPECT_EQ(pseudo["total"], big("0"));
}

TEST_F(OpenProfile, SendsValidJsonForANameThatIsNotUtf8) {
  open(build(RawProfile{.records = {{"a\xff\"\x1b"}}}));
  EXPECT_EQ(about("functionDetail", 0)["name"], "a\uFFFD\"\x1b");
}

TEST_F(OpenProfile, AnUnknownIdIsAnErrorAndNeverTheFirst) {
  EXPECT_EQ(core.text("overview"), "error: there is no open profile with the id 0");
  open_four();
  EXPECT_EQ(core.text("counters", {{"id", 4}}), "error: there is no function with the id 4");
  EXPECT_EQ(core.text("treemap", {{"group", 99}}), "error: there is no group with the id 99");
  EXPECT_EQ(core.text("overview", {{"layer", "Plain"}}),
            R"(error: layer must be one of ["plain","context-sensitive"], not "Plain")");
  EXPECT_EQ(core.text("counters", {{"id", -1}}),
            "error: id must be a whole number from 0 to 4294967295, not -1");
  EXPECT_EQ(open(build(full_raw_profile()), "99")["diagnostics"][0]["reason"], "invalid-option");
  EXPECT_EQ(core.text("functionDetail", {{"id", nullptr}}), "error: id must be given");
  EXPECT_EQ(core.text("profilePage", {{"table", {{"tabel", "groups"}}}}),
            "error: table must be given");
  EXPECT_EQ(core.text("summary"), R"(error: there is no query "summary")");
}

TEST_F(OpenProfile, GivesWayToAnotherUnderItsId) {
  open_four();
  EXPECT_EQ(open(build(full_raw_profile()).cut(200))["status"], "error");
  EXPECT_EQ(core.text("functions"), "error: the profile is not readable");
  EXPECT_EQ(core.ask("byteMap")["size"], 200);
}

TEST_F(OpenProfile, StaysOpenBesideOthersAndIsComparedWithThem) {
  open("f\n1\n1\n5\n", "", 1);
  open("f\n1\n1\n7\n", "", 2);
  const Json pair{{"base", 1}, {"new", 2}};
  EXPECT_EQ(core.ask("verdict", pair)["figures"]["new_total"], big("7"));
  EXPECT_EQ(core.ask("counters", {{"file", 1}, {"id", 0}})[0], big("5"));
  open("f\n1\n1\n9\n", "", 2);
  EXPECT_EQ(core.ask("verdict", pair)["figures"]["new_total"], big("9"));
  core.ask("close", {{"file", 1}});
  EXPECT_EQ(core.text("verdict", pair), "error: only two open profiles can be compared");
}

TEST_F(OpenProfile, IsJudgedForTheReleaseThatWillReadIt) {
  EXPECT_EQ(open(build(full_raw_profile(10)), "22")["status"], "ok");
  const Json report = open(build(full_raw_profile(10)), "18");
  EXPECT_EQ(report["diagnostics"][0]["code"], "raw-version-mismatch");
  EXPECT_EQ(report["functions"], 2);
}

TEST_F(OpenProfile, CarriesADiagnosticWithItsPlaceAndFacts) {
  Json diagnostic = open("f\n1\n1\nx\n")["diagnostics"][0];
  EXPECT_EQ(diagnostic["advice"].size(), 1U);
  diagnostic.erase("advice");
  diagnostic.erase("message");
  EXPECT_EQ(nlohmann::json(diagnostic), nlohmann::json::parse(R"({
    "code": "malformed", "reason": "count-not-integer", "severity": "error",
    "llvm_error": "malformed", "section": "records", "offset": 6, "length": 1, "line": 4,
    "facts": {"function": "f", "text": "x"}, "private_facts": ["function", "text"]})"));
}

TEST_F(OpenProfile, SendsANumberTooLargeForJavaScriptAsAString) {
  const Json report = open(build(full_raw_profile()).with("NumData", UINT64_MAX));
  EXPECT_EQ(report["diagnostics"][0]["facts"]["value"], "18446744073709551615");
}

}  // namespace
}  // namespace proflens::testing
