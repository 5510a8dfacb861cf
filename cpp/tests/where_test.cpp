#include "paths/report.hpp"

#include "tests/support/ask.hpp"
#include "tests/support/json.hpp"

namespace proflens::testing {
namespace {

using paths::Question;
using Lines = std::vector<std::string>;

Lines settings_of(const Question& question) {
  Lines lines;
  const Json json = parsed(where_json(paths::locate_profile(question)));
  for (const Json& setting : json["settings"]) {
    lines.push_back(setting["status"].get<std::string>() + " " +
                    setting["text"].get<std::string>());
  }
  return lines;
}

paths::Variables prefixed(const std::string& prefix, const std::string& strip) {
  return {{"GCOV_PREFIX", prefix}, {"GCOV_PREFIX_STRIP", strip}};
}

TEST(WherePrecedence, IsTheCallThenTheVariableThenTheFlag) {
  Question question{.flags = "-fprofile-instr-generate=old -fprofile-instr-generate=flag",
                    .environment = {{"LLVM_PROFILE_FILE", ""}}};
  EXPECT_EQ(path_of(question), "flag");
  EXPECT_EQ(settings_of(question),
            (Lines{"ignored LLVM_PROFILE_FILE=", "used -fprofile-instr-generate=flag",
                   "ignored -fprofile-instr-generate=old"}));
  question.environment["LLVM_PROFILE_FILE"] = "variable";
  EXPECT_EQ(path_of(question), "variable");
  question.set_filename = "call";
  EXPECT_EQ(path_of(question), "call");
  EXPECT_EQ(
      settings_of(question),
      (Lines{"used __llvm_profile_set_filename(\"call\")", "ignored LLVM_PROFILE_FILE=variable",
             "ignored -fprofile-instr-generate=flag", "ignored -fprofile-instr-generate=old"}));
  question.set_filename = "";
  EXPECT_EQ(path_of(question), "default.profraw");
}

TEST(WherePrecedence, FallsFromARejectedPatternToTheDefault) {
  const Question question{.flags = "-fprofile-generate=d",
                          .environment = {{"LLVM_PROFILE_FILE", "%t"}}};
  EXPECT_EQ(path_of(question), "default.profraw");
  EXPECT_EQ(settings_of(question), (Lines{"rejected LLVM_PROFILE_FILE=%t",
                                          "ignored -fprofile-generate=d", "used default.profraw"}));
}

TEST(WherePrecedence, IgnoresTheCallInContinuousMode) {
  Question question{.flags = "-fprofile-instr-generate=flag -fprofile-continuous",
                    .set_filename = "call"};
  EXPECT_EQ(path_of(question), "flag");
  question.environment["LLVM_PROFILE_FILE"] = "variable";
  EXPECT_EQ(path_of(question), "call");
  expect_reason(remarks_on(question), PathReason::ContinuousModeLost,
                "`-fprofile-continuous` has no effect: it puts `%c` in the compiled-in name, and "
                "that name is not used");
}

TEST(WherePrecedence, PassesOverAMisspeltVariable) {
  expect_reason(remarks_on({.flags = kFrontEndFlag, .environment = {{"LLVM_PROFILE_PATH", "a"}}}),
                PathReason::VariableMisspelt,
                "the runtime reads no variable of this name: `LLVM_PROFILE_PATH`");
  EXPECT_EQ(reasons_of(remarks_on(
                {.flags = "-fprofile-generate", .environment = {{"LLVM_PROFILE_VERBOSE", "1"}}})),
            Ids{});
}

TEST(WhereCall, LeavesTheFirstFileEmpty) {
  expect_reason(remarks_on({.flags = kFrontEndFlag, .set_filename = "a", .cwd = "/w"}),
                PathReason::EmptyFileLeft,
                "a file of 0 bytes is left behind at \"/w/default.profraw\": the runtime creates "
                "it at start-up and never fills it");
  EXPECT_EQ(reasons_of(remarks_on({.flags = "-fprofile-generate", .set_filename = "%p"})), Ids{});
  EXPECT_EQ(
      reasons_of(remarks_on({.flags = "-fprofile-instr-generate=%p", .set_filename = "./%p"})),
      Ids{});
}

TEST(WhereCall, CreatesNoDirectoryUnlessItMerges) {
  Question question{.flags = "-fprofile-generate=a/bc", .set_filename = "a/b/%p", .cwd = "/w"};
  expect_reason(remarks_on(question), PathReason::DirectoryNotCreated,
                "nothing is written unless the directory \"/w/a/b/\" exists: the runtime does not "
                "create it for a name that the program sets");
  for (const char* fine : {"a/%p", "../%p", "d/%m"}) {
    question.set_filename = fine;
    EXPECT_EQ(reasons_of(remarks_on(question)), Ids{}) << fine;
  }
  question.set_filename = "d/%p";
  question.release = find_release("9");
  EXPECT_EQ(reasons_of(remarks_on(question)), Ids{});
}

TEST(GcovPrefix, StripsLeadingDirectoriesWithNoDoubledSeparator) {
  const std::pair<const char*, std::string> cases[] = {
      {"0", "P/a/b/c/d"},  {"1", "P/b/c/d"},     {"2", "P/c/d"},  {"3", "P/d"},
      {"-1", "P/a/b/c/d"}, {"two", "P/a/b/c/d"}, {" 2x", "P/c/d"}};
  for (const auto& [strip, moved] : cases) {
    for (const std::string path : {"a/b/c/d", "/a/b/c/d"}) {
      for (const char* prefix : {"P", "P/"}) {
        EXPECT_EQ(path_of({.gcda = path, .environment = prefixed(prefix, strip)}), moved);
        EXPECT_EQ(path_of({.flags = "-fprofile-generate=" + path,
                           .environment = prefixed(prefix, strip),
                           .relocating_runtime = true}),
                  moved + "/default_<sig>_0.profraw");
      }
    }
  }
  EXPECT_EQ(path_of({.flags = "clang",
                     .gcda = "/a/%p.gcda",
                     .environment = prefixed("P", "99"),
                     .cwd = "/w"}),
            "/w/P/%p.gcda");
}

TEST(GcovPrefix, SaysWhichVariablesHaveNoEffect) {
  Question question{.gcda = "/a/b", .environment = prefixed("", "1")};
  EXPECT_EQ(path_of(question), "/a/b");
  EXPECT_EQ(settings_of(question),
            (Lines{"ignored GCOV_PREFIX=", "ignored GCOV_PREFIX_STRIP=1", "used /a/b"}));
  question.environment = prefixed("/p", "two");
  question.environment["LLVM_PROFILE_FILE"] = "c";
  EXPECT_EQ(settings_of(question), (Lines{"used GCOV_PREFIX=/p", "ignored GCOV_PREFIX_STRIP=two",
                                          "used /a/b", "ignored LLVM_PROFILE_FILE=c"}));
}

TEST(GcovPrefix, MustStripADrive) {
  EXPECT_EQ(path_of({.gcda = R"(C:\a\b.gcda)", .environment = prefixed(R"(D:\p)", "1")}),
            R"(D:\p\a\b.gcda)");
  expect_reason(remarks_on({.gcda = R"(C:\b.gcda)", .environment = prefixed(R"(D:\p)", "0")}),
                PathReason::DriveAfterPrefix,
                "`GCOV_PREFIX` goes in front of a drive letter, and Windows cannot open such a "
                R"(path: "D:\p\C:\b.gcda")");
}

TEST(GcovPrefix, IsIgnoredForARawProfileButHasAnEquivalent) {
  for (const std::string more : {"", " -fprofile-continuous"}) {
    Question question{.flags = "-fprofile-generate=/a/b" + more,
                      .environment = prefixed("/p", "1")};
    EXPECT_EQ(path_of(question), "/a/b/default_<sig>_0.profraw");
    const std::string equivalent =
        std::string(more.empty() ? "" : "%c") + "/p/b/default_%m.profraw";
    expect_reason(remarks_on(question), PathReason::PrefixOnlyForGcda,
                  "`GCOV_PREFIX` and `GCOV_PREFIX_STRIP` are ignored for a .profraw: they move "
                  "only .gcda files")
        .advising("`LLVM_PROFILE_FILE=" + equivalent + "`");
    const std::string by_variable =
        path_of({.flags = question.flags, .environment = {{"LLVM_PROFILE_FILE", equivalent}}});
    question.relocating_runtime = true;
    EXPECT_EQ(path_of(question), by_variable);
    EXPECT_EQ(reasons_of(remarks_on(question)), Ids{});
  }
}

TEST(GcovPrefix, MovesOnlyTheCompiledPathInARelocatingRuntime) {
  Question question{
      .flags = kFrontEndFlag, .environment = prefixed("/p", "0"), .relocating_runtime = true};
  EXPECT_EQ(path_of(question), "default.profraw");
  question.flags = "-fprofile-generate=d";
  question.environment["LLVM_PROFILE_FILE"] = "variable";
  EXPECT_EQ(path_of(question), "variable");
  question.set_filename = "call";
  EXPECT_EQ(path_of(question), "call");
  expect_reason(remarks_on(question), PathReason::PrefixOnlyForCompiledPath,
                "`GCOV_PREFIX` and `GCOV_PREFIX_STRIP` are ignored here: even a relocating runtime "
                "moves only a path that the compiler stored in the program")
      .advising("pass \"/p/call\"");
}

TEST(WhereReport, HasThePatternAndEachPlaceholderOnce) {
  Json json = parsed(where_json(paths::locate_profile(run_with("%p/%p"))));
  EXPECT_EQ(json["path"], "<pid>/<pid>");
  EXPECT_EQ(json["pattern"], "%p/%p");
  EXPECT_EQ(json["relative"], true);
  EXPECT_EQ(json["llvm"], "22");
  EXPECT_EQ(json["placeholders"].size(), 1U);
  EXPECT_TRUE(parsed(where_json(paths::locate_profile({"-O2"})))["path"].is_null());
}

TEST(WhereReport, KeepsTheUsersTextFromCommandingTheTerminal) {
  std::string text;
  Sink sink([&](Bytes bytes) { text.append(bytes.begin(), bytes.end()); });
  write_where(paths::locate_profile(run_with("\x1b[2J%\x1b")), sink, false);
  sink.flush();
  EXPECT_TRUE(text.starts_with("\\x1b[2J%\\x1b\n  relative to")) << text;
  EXPECT_FALSE(text.contains('\x1b')) << text;
}

TEST(EmptyFile, LeadsToWhere) {
  expect_reason(examine("a.profraw", {}), FileReason::EmptyFile,
                "the file is empty: it has 0 bytes")
      .advising("`proflens where`");
}

}  // namespace
}  // namespace proflens::testing
