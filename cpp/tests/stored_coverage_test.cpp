#include "workspace/stored_coverage.hpp"

#include <nlohmann/json.hpp>
#include <random>

#include "base/json/writer.hpp"
#include "coverage/report/changes.hpp"
#include "coverage/report/formats.hpp"
#include "coverage/report/reasons.hpp"
#include "tests/support/counted_code.hpp"
#include "tests/support/expect.hpp"

namespace proflens::testing {
namespace {

using namespace coverage::report;

std::string json_of(const Report& report) { return json::text_of(coverage_json(report, {})); }

std::string stored_text() {
  const CountedCode code(
      {"a.h", "z.c"},
      {{"_Z1fv",
        {1, 0},
        {lines_run(1, 6, 3), lines_run(4, 5, 0), macro_use({2, 3}, 1, 3), lines_run(7, 7, 3, 1)},
        {branch_at({3, 1}, INT64_MAX, kFolded), branch_at({7, 1}, 3, 0, 1)}}});
  Report report = code.report();
  const PatchedFile patched{"z.c", 1, {{3, 4}}};
  add_patch(report, {&patched, 1});
  add_baseline(report, CountedCode({"z.c"}, {{"_Z1fv", {0}, {lines_run(1, 6, 1)}}}).coverage,
               kOneThread);
  return json_of(report);
}

Report whole_report_of(const StoredCoverage& stored) {
  return stored.report({.files = files_without(stored.files(), {}),
                        .sources = std::vector<Source>(stored.files().size())});
}

Findings faults_in(std::string_view text) {
  Findings findings;
  if (auto stored = StoredCoverage::read(text); !stored) findings.add(std::move(stored.error()));
  return findings;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST(StoredCoverage, IsWrittenAgainAsItWas) {
  const std::string text = stored_text();
  for (const std::string& saved :
       {text, "\xef\xbb\xbf" + nlohmann::json::parse(text).dump(2) + "\r\n"}) {
    EXPECT_TRUE(is_stored_coverage(as_bytes(saved)));
    EXPECT_EQ(json_of(whole_report_of(StoredCoverage::read(saved).value())), text);
  }
  EXPECT_FALSE(is_stored_coverage(as_bytes(std::string_view(R"({"schema":1,"files":[]})"))));
}

TEST(StoredCoverage, SaysWhyItCannotBeRead) {
  const std::string text = stored_text();
  const auto expect_damage = [](std::string_view saved, const std::string& message) {
    expect_reason(faults_in(saved), ReportReason::ReportDamaged, "this coverage report " + message);
  };
  expect_damage(text.substr(0, 500), "is cut short");
  expect_damage(text + "\nwarning: something\n", "is not JSON throughout");
  expect_damage(replaced(text, R"("count":"3")", R"("count":"-3")"),
                R"(is damaged: count must be a count in a string, not "-3")");
  expect_damage(replaced(text, R"("first":7,"last":7)", R"("first":7,"last":4000000000)"),
                "is damaged: a range of lines is empty, or goes beyond line 10000000");
  expect_damage(replaced(text, R"({"path":"a.h","source")", R"({"path":"z.c","source")"),
                "is damaged: two files have one path");
  expect_reason(faults_in(replaced(replaced(text, R"("schema":1)", R"("schema":2)"),
                                   R"("count":"3")", R"("count":[])")),
                ReportReason::ReportTooNew,
                "this coverage report has schema 2, and this release of proflens reads up to 1");
}

TEST(StoredCoverage, TakesOnlyASourceThatFits) {
  const StoredCoverage stored = StoredCoverage::read(stored_text()).value();
  const auto status_with = [&](const std::string& text) {
    const auto read = [&](const std::string&) { return text; };
    return stored.report({.files = {1}, .sources = {{}, {"z.c"}}, .read = read})
        .files.at(0)
        .source_status;
  };
  EXPECT_EQ(status_with("{\n  M;\nif\n{\n}\n}\n"), SourceStatus::Used);
  EXPECT_EQ(status_with("\n\n{\n  M;\nif\n{\n}\n}\n"), SourceStatus::Stale);
  EXPECT_EQ(status_with("{\n  M;\n"), SourceStatus::Stale);
}

TEST(StoredCoverage, WithAnyDigitChangedIsRefusedOrCanBeExported) {
  const std::string text = stored_text();
  std::mt19937 random(1);
  int accepted = 0;
  for (int round = 0; round < 400; ++round) {
    std::string edited = text;
    for (int edits = 0; edits < 2; ++edits) {
      const size_t at = edited.find_first_of("0123456789", random() % edited.size());
      if (at != std::string::npos) edited[at] = static_cast<char>('0' + random() % 10);
    }
    const auto stored = StoredCoverage::read(edited);
    if (!stored) continue;
    ++accepted;
    const Report report = whole_report_of(*stored);
    const std::string exported = collect([&](Sink& out) {
      write_lcov(report, LcovVersion::Two, kOneThread, out);
      write_cobertura(report, kOneThread, out);
      write_markdown(report, out);
    });
    EXPECT_TRUE(
        exported.contains("LF:" + std::to_string(report.files.back().listing.totals.lines.count)))
        << edited;
  }
  EXPECT_GT(accepted, 100);
}

}  // namespace
}  // namespace proflens::testing
