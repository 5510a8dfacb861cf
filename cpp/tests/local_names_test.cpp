#include "tests/support/merging.hpp"

namespace proflens::testing {
namespace {

/// `main` calls a local function through a pointer.
File run_with(char separator, uint32_t version, uint64_t calls, uint64_t kind = flags::kIr) {
  return raw_file(
      {{.name = std::string("a.c") + separator + "f", .counters = {calls}, .address = 0x4100},
       {.name = "main", .calls = {{{0x4100, calls}}}}},
      kind, version);
}

std::string expected(char separator) {
  const std::string name = std::string("a.c") + separator + "f";
  return name + " 0x1 [3030]\nmain 0x1 [2] calls (" + name + ":3030)\n";
}

TEST(LocalNames, OfTwoSpellingsAreAddedAndSpeltForTheTarget) {
  const Inputs inputs = {run_with(':', 8, 3000), run_with(';', 10, 30)};
  const Ids warning = {"two-raw-versions"};
  EXPECT_EQ(run_merge(inputs).content(warning), expected(';'));
  EXPECT_EQ(run_merge(inputs, {}, 2).content(warning), expected(';'));
  EXPECT_EQ(run_merge(inputs, {.text = true}).content(warning), expected(';'));
  EXPECT_EQ(run_merge(inputs, for_llvm("18")).content(warning), expected(';'));
  EXPECT_EQ(run_merge(inputs, for_llvm("17")).content(warning), expected(':'));
  for (const bool text : {false, true}) {
    const auto stage = [&](size_t input) {
      return run_merge({inputs[input]}, {.text = text}).bytes;
    };
    EXPECT_EQ(run_merge({stage(0), stage(1)}).content(), expected(';'));
  }
}

TEST(LocalNames, ChangeOnlyInTheirSeparator) {
  const auto converted = [](const std::string& name, const char* llvm) {
    const Profile profile = run_merge({":ir\n" + name + "\n1\n1\n1\n"}, for_llvm(llvm)).profile();
    return std::string(profile.name_of(profile.functions.at(0)));
  };
  const std::pair<std::string, std::string> pairs[] = {
      {"C:\\src\\a.c:f", "C:\\src\\a.c;f"}, {"a.m:-[A b:c:]", "a.m;-[A b:c:]"}, {"ns::f", "ns::f"}};
  for (const auto& [older, newer] : pairs) {
    EXPECT_EQ(converted(older, "22"), newer);
    EXPECT_EQ(converted(newer, "14"), older);
  }
}

TEST(LocalNames, AreSpeltAnewInTraces) {
  const Profile profile =
      run_merge({":ir\n:temporal_prof_traces\n1\n1\n1\na.c:f,\na.c:f\n1\n1\n1\n"}, for_llvm("22"))
          .profile();
  EXPECT_EQ(profile.traces.at(0).name_refs, std::vector{name_ref_of("a.c;f")});
}

TEST(LocalNames, OfAFrontEndKeepTheirColon) {
  const Inputs front_end = {run_with(':', 10, 3000, 0), run_with(':', 10, 30, 0)};
  EXPECT_EQ(run_merge(front_end, for_llvm("22")).content(), expected(':'));
  MergeOptions mixed = for_llvm("17");
  mixed.allow_mixed = true;
  expect_reason(run_merge({front_end[0], run_with(';', 10, 1)}, mixed).account.findings,
                InstrReason::LocalNamesDiffer,
                "the compiler, LLVM 17, will not find 1 local function, such as \"a.c;f\": it "
                "looks for `file:name`, and LLVM 18 and later write `file;name`");
}

}  // namespace
}  // namespace proflens::testing
