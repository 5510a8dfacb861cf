#include "tests/support/ask.hpp"

namespace proflens::testing {
namespace {

TEST(WherePattern, ExpandsAsTheRuntimeOfEachReleaseDoes) {
  const struct {
    const char* pattern;
    const char* llvm;
    const char* path;
  } cases[] = {
      {"%h/%p-%p-%m", "22", "<host>/<pid>-<pid>-<sig>_0"},
      {"%1m", "22", "<sig>_0"},
      {"%4m", "9", "<sig>_<pid mod 4>"},
      {"%12m", "14", "<sig>_<pid mod 12>"},
      {"%12m", "9", "%12m"},
      {"%0m", "14", "<sig>_0"},
      {"%0m", "9", "%0m"},
      {"%4294967296m", "22", "<sig>_0"},
      {"a%p%12z", "22", "a<pid>2z"},
      {"a%%p", "22", "a%%p"},
      {"a%%%p%", "22", "a<pid>"},
      {"a%", "22", "a%"},
      {"a%c", "9", "a%c"},
      {"%t/a", "9", "%t/a"},
      {"%b-%p", "20", "-<pid>"},
      {"%b%b", "21", "<binary-id><binary-id>"},
      {"%3m%m", "22", "default.profraw"},
      {"a%c%c", "18", "default.profraw"},
      // Continuous mode stays on, and these builds cannot use it.
      {"a%c%c", "17", "no path"},
      {"a%c%m%m", "22", "no path"},
  };
  for (const auto& [pattern, llvm, path] : cases) {
    EXPECT_EQ(path_of(run_with(pattern, llvm)), path) << pattern << " in " << llvm;
  }
}

TEST(WherePattern, TakesTmpdirLiterallyAndAddsASeparator) {
  for (const auto& [tmpdir, path] : {std::pair{"/t/%p/", "/t/%p/a"}, {"/t", "/t/a"}, {"", "/a"}}) {
    paths::Question question = run_with("%ta");
    question.environment["TMPDIR"] = tmpdir;
    EXPECT_EQ(path_of(question), path);
  }
}

TEST(WherePattern, IsRejectedForThreeReasons) {
  expect_reason(remarks_on(run_with("%m%m")), PathReason::SpecifierRepeated,
                "the runtime rejects the pattern \"%m%m\" because it has `%m` twice, and uses "
                "`default.profraw`")
      .with_facts({{"specifier", "%m"}, {"*pattern", "%m%m"}});
  expect_reason(remarks_on(run_with("%ta")), PathReason::TmpdirUnset,
                "the runtime rejects the pattern \"%ta\" because it has `%t` and `TMPDIR` is not "
                "set, and uses `default.profraw`");
  for (const std::string more : {"-Wl,--build-id=none", "-target arm64-apple-macos"}) {
    expect_reason(remarks_on({"-fprofile-instr-generate=%b " + more}), PathReason::NoBinaryId,
                  "the runtime rejects the pattern \"%b\" because it has `%b` and the program has "
                  "no binary id, and uses `default.profraw`");
  }
}

TEST(WherePattern, AssumesABinaryIdUnlessTheFlagsTell) {
  expect_reason(remarks_on(run_with("%b%p")), PathReason::BinaryIdAssumed,
                "`%b` needs a program with a binary id: without one, the profile goes to "
                "`default.profraw`");
  EXPECT_EQ(reasons_of(remarks_on({"-fprofile-instr-generate=%b%p -Wl,--build-id"})), Ids{});
}

TEST(WherePattern, WarnsOfWhatIsNotExpanded) {
  expect_reason(remarks_on(run_with("%b%p", "19")), PathReason::SpecifierDropped,
                "the runtime of LLVM 19 drops a `%` and the character after it, since it knows no "
                "such specifier: `%b`")
      .advising("LLVM 21 or later");
  expect_reason(remarks_on(run_with("%z")), PathReason::SpecifierKept,
                "the runtime of LLVM 22 leaves a `%` in the name, since it knows no such "
                "specifier: `%z`");
  expect_reason(remarks_on(run_with("$HOME/a")), PathReason::ShellSyntax,
                "the runtime is not a shell, and takes `$HOME` like every `~` and `$` literally");
  EXPECT_EQ(reasons_of(remarks_on(run_with("~/%p"))), Ids{"shell-syntax"});
  EXPECT_EQ(reasons_of(remarks_on(run_with("a~1/c$/%p$"))), Ids{});
}

TEST(WherePattern, WarnsOfANameThatProcessesShare) {
  expect_reason(remarks_on(run_with("%h")), PathReason::SharedName,
                "every process writes to this one name: a new run empties the file, and processes "
                "that exit together can corrupt it");
  EXPECT_EQ(reasons_of(remarks_on(run_with("%p"))), Ids{});
  EXPECT_EQ(reasons_of(remarks_on(run_with("%m"))), Ids{});
}

TEST(WherePattern, MustNameAFile) {
  expect_reason(remarks_on(run_with("out/")), PathReason::NoFileName,
                "the pattern \"out/\" names no file, so the runtime cannot open it");
  for (const char* pattern : {"%c", ".", "a/.."}) {
    EXPECT_EQ(reasons_of(remarks_on(run_with(pattern))), Ids{"no-file-name"}) << pattern;
  }
  expect_reason(remarks_on(run_with("/dev/null")), PathReason::ProfileDiscarded,
                "the profile goes to the null device, which discards it");
}

TEST(WherePattern, NeedsABuildForContinuousModeOutsideApplesSystems) {
  const paths::Answer answer = paths::locate_profile(run_with("a%c"));
  expect_reason(answer.findings, PathReason::ContinuousNeedsRelocation,
                "`%c` turns on continuous mode, which writes nothing unless the program was built "
                "for it or runs on one of Apple's systems");
  EXPECT_EQ(answer.empty_files, std::vector<std::string>{"a"});
  for (const std::string more : {"-mllvm -runtime-counter-relocation", "-fprofile-continuous",
                                 "-Cllvm-args=-runtime-counter-relocation=true",
                                 "--target=arm64-apple-ios", "-arch arm64"}) {
    paths::Question question = run_with("a%c");
    question.flags += " " + more;
    EXPECT_EQ(path_of(question), "a") << more;
  }
  EXPECT_EQ(path_of({.flags = "-fprofile-instr-generate=a%c", .cwd = "/Users/me"}), "/Users/me/a");
}

TEST(WherePath, IsResolvedWithoutChangingItsStyle) {
  const struct {
    const char* cwd;
    const char* pattern;
    const char* path;
  } cases[] = {
      {"/a/b/", "./c//../d", "/a/b/d"},
      {"/a", "../../b", "/b"},
      {"", "../a/../../b", "../../b"},
      {"/a", "/b", "/b"},
      {"/a", R"(C:\b\..\c)", R"(/a/C:\b\..\c)"},
      {"", R"(C:\out\new\%p)", R"(C:\out\new\<pid>)"},
      {R"(C:\a\b)", R"(..\c/d)", R"(C:\a\c/d)"},
      {"C:/a", "b", "C:/a/b"},
      {R"(C:\a)", R"(D:\b)", R"(D:\b)"},
      {R"(C:\a)", R"(\b)", R"(C:\b)"},
      {R"(C:\a)", R"(\\host\share\b)", R"(\\host\share\b)"},
  };
  for (const auto& [cwd, pattern, path] : cases) {
    paths::Question question = run_with(pattern);
    question.cwd = cwd;
    EXPECT_EQ(path_of(question), path);
  }
}

}  // namespace
}  // namespace proflens::testing
