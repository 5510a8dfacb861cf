// Runs that hold only counters, with their records and names from elsewhere.
#include "instr/formats/raw/record_source.hpp"

#include "base/bytes/md5.hpp"
#include "instr/formats/raw/part.hpp"
#include "tests/support/merging.hpp"

namespace proflens::testing {
namespace {

using Functions = std::vector<Record>;

/// Records as a program has them for binary correlation: of raw version 10, with absolute pointers.
class Program {
 public:
  explicit Program(const Functions& functions) {
    constexpr uint64_t kCountersAddress = 0x40'0000;
    constexpr uint64_t kBitmapAddress = 0x50'0000;
    uint64_t counters = kCountersAddress;
    uint64_t bitmap = kBitmapAddress;
    std::vector<std::string> names;
    file_.put_bytes("the rest of the program");
    const uint64_t start = file_.size();
    for (const Record& function : functions) {
      for (const uint64_t word : {name_ref_of(function.name), function.hash, counters, bitmap})
        file_.put(word, 8);
      file_.put_zeros(16);
      file_.put(function.counters.size(), 4);
      file_.put_zeros(8);
      file_.put(function.bitmap.size(), 4);
      counters += 8 * function.counters.size();
      bitmap += function.bitmap.size();
      names.push_back(function.name);
    }
    file_.mark("data", start);
    file_.put_bytes(name_block(names, true), "names");
    sections = {as_bytes(file_.bytes), file_.at("data"), file_.at("names"), kCountersAddress,
                kBitmapAddress};
  }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  raw::RecordSections sections;

 private:
  File file_;
};

class ProgramsById : public raw::RecordSource {
 public:
  void add(const std::string& id, const Functions& functions) { programs_.emplace(id, functions); }

  Result<const raw::RecordSections*> records_for(
      const raw::Part&, std::span<const std::string> binary_ids) const override {
    const auto found = programs_.find(binary_ids.front());
    if (found == programs_.end()) return fail(Diagnostic(InstrReason::NeedsCorrelation));
    return &found->second.sections;
  }

 private:
  std::map<std::string, Program> programs_;
};

Functions app(uint64_t count) { return {{"main", 7, {1, count}}, {"f", 9, {2 * count}}}; }
/// It has as many counters as the app, so that the two write the same header.
Functions tool(uint64_t count) { return {{"g", 3, {count}}, {"h", 4, {5, 6}}}; }

File counters_only(const std::string& id, Functions functions) {
  return build(RawProfile{.records = std::move(functions), .binary_ids = {id}, .correlated = true});
}

File with_records(const std::string& id, Functions functions) {
  return build(RawProfile{.records = std::move(functions), .binary_ids = {id}});
}

class RecordsFromElsewhere : public ::testing::Test {
 protected:
  RecordsFromElsewhere() {
    programs.add("app", app(0));
    programs.add("tool", tool(0));
  }

  Examination read(std::string_view file) const {
    return examine("input", as_bytes(file), {.check_health = false, .record_source = &programs});
  }
  MergeOutcome merge(const Inputs& inputs) const {
    return run_merge(inputs, {.record_source = &programs});
  }

  ProgramsById programs;
};

TEST_F(RecordsFromElsewhere, NameTheCountersOfARun) {
  EXPECT_EQ(content_of(read(counters_only("app", app(10)))), "main 0x7 [1 10]\nf 0x9 [20]\n");
}

TEST_F(RecordsFromElsewhere, FindTheirBitmaps) {
  const Functions decisions = {{"a", 1, {1}, {0x0a}}, {"b", 2, {2}, {0x01, 0x80}}};
  programs.add("mcdc", decisions);
  EXPECT_EQ(content_of(read(counters_only("mcdc", decisions))),
            "a 0x1 [1] bitmap 0a\nb 0x2 [2] bitmap 0180\n");
}

TEST_F(RecordsFromElsewhere, AreDecodedOnceForEachProgramOfAMerge) {
  const MergeOutcome merged =
      merge({counters_only("app", app(10)), counters_only("tool", tool(1)),
             counters_only("app", app(100)), counters_only("tool", tool(2))});
  EXPECT_EQ(dump(merged.profile()), "f 0x9 [220]\ng 0x3 [3]\nh 0x4 [10 12]\nmain 0x7 [2 110]\n");
  EXPECT_EQ(merged.recognised_runs, 2U);
}

TEST_F(RecordsFromElsewhere, MergeToTheSameBytesAsAFilesOwn) {
  const auto runs = [](auto make) -> Inputs {
    return {make("app", app(1)).bytes + make("tool", tool(2)).bytes,
            with_records("unknown", app(3)),
            {make("app", app(4)).bytes, 5},
            // Zeros at its end send a file by way of the doctor.
            make("app", app(6)).bytes + std::string(8, '\0')};
  };
  const MergeOutcome merged = merge(runs(counters_only));
  EXPECT_EQ(merged.account.count(InputStatus::Merged), 4U);
  EXPECT_EQ(merged.bytes, run_merge(runs(with_records)).bytes);
}

TEST_F(RecordsFromElsewhere, MustFitTheRunsCounters) {
  const MergeOutcome merged =
      merge({counters_only("app", app(1)), counters_only("app", {{"main", 7, {1}}})});
  EXPECT_EQ(merged.input(1).status, InputStatus::Rejected);
  const Diagnostic fault = *merged.input(1).findings.first_error();
  EXPECT_TRUE(fault.reason == InstrReason::CounterRangeOverrun);
  EXPECT_FALSE(fault.range) << "the record is not among the bytes of the run";
}

TEST_F(RecordsFromElsewhere, MayBeRefusedByTheirSource) {
  const MergeOutcome merged = merge({counters_only("unknown", app(1))});
  EXPECT_EQ(merged.input(0).status, InputStatus::Rejected);
  EXPECT_TRUE(merged.input(0).findings.first_error()->reason == InstrReason::NeedsCorrelation);
}

}  // namespace
}  // namespace proflens::testing
