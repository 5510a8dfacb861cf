#include <set>

#include "tests/support/expect.hpp"

namespace proflens::testing {
namespace {

/// Fails a run of all tests unless each message of the catalogue was triggered and checked.
class CatalogueCoverage : public ::testing::Environment {
  void TearDown() override {
    const auto& run = *::testing::UnitTest::GetInstance();
    if (run.test_to_run_count() != run.total_test_count() - run.disabled_test_count()) return;
    std::set<Code> codes;
    for (const ReasonEntry& entry : all_reasons()) {
      if (triggered_reasons().contains(entry.reason)) {
        codes.insert(entry.code);
      } else {
        ADD_FAILURE() << "no test triggers the reason " << entry.id;
      }
    }
    for (const CodeEntry& entry : all_codes()) {
      EXPECT_TRUE(codes.contains(entry.code)) << "no test triggers the code " << entry.id;
    }
  }
};

const auto* const kRegistered = ::testing::AddGlobalTestEnvironment(new CatalogueCoverage);

}  // namespace
}  // namespace proflens::testing
