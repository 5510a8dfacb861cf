#include <map>
#include <set>

#include "tests/support/expect.hpp"
#include "workspace/catalogues.hpp"
#include "workspace/link/fragment.hpp"

namespace proflens::testing {
namespace {

/// The link is recorded in GoogleTest's report, from where a release can freeze it.
void expect_all_fit_in_a_link() {
  link::SharedReport report;
  // By code, since there are more reasons than a link can have groups.
  std::map<Code, std::vector<Diagnostic>> by_code;
  for (const auto& [reason, diagnostic] : triggered_reasons())
    by_code[diagnostic.code()].push_back(diagnostic);
  for (const auto& [code, all] : by_code)
    report.groups.push_back({code, all.front().severity, all.size(), 0, 0, all});
  const std::string fragment = link::write_fragment(report);
  const auto read = link::read_fragment(fragment);
  EXPECT_TRUE(read && read->groups == report.groups);
  ::testing::Test::RecordProperty("link_with_every_reason", fragment);
}

/// Fails a run of all tests unless each message of the catalogue was triggered and checked.
class CatalogueCoverage : public ::testing::Environment {
  void TearDown() override {
    const auto& run = *::testing::UnitTest::GetInstance();
    if (run.test_to_run_count() != run.total_test_count() - run.disabled_test_count()) return;
    std::set<Code> codes;
    for (const Reason reason : all_reasons()) {
      const ReasonEntry& entry = reason.entry();
      if (triggered_reasons().contains(reason)) {
        codes.insert(entry.code);
      } else {
        ADD_FAILURE() << "no test triggers the reason " << entry.id;
      }
    }
    expect_all_fit_in_a_link();
    for (const CodeEntry& entry : all_codes()) {
      EXPECT_TRUE(codes.contains(entry.code)) << "no test triggers the code " << entry.id;
    }
  }
};

const auto* const kRegistered = ::testing::AddGlobalTestEnvironment(new CatalogueCoverage);

}  // namespace
}  // namespace proflens::testing
