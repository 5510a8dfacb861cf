#include "input/found_files.hpp"

#include "instr/doctor/resemblance.hpp"
#include "tests/support/damage.hpp"
#include "tests/support/programs.hpp"

namespace proflens::testing {
namespace {

bool is_aside(std::string_view name, std::string_view content) {
  return is_set_aside(name, as_bytes(content), may_be_profile);
}

TEST(FoundFiles, LogsAndOtherFilesAreSetAside) {
  const std::string others[] = {"PASS\n",
                                "0\n",
                                "*\n",
                                "",
                                "1\n2\n3\n4\n",
                                "total\n12\n",
                                "Results\n10\n20\n30\n",
                                "size\n1\n2\n3\n4\n5\n6\n",
                                "# a comment\n",
                                "{\"a\": 1}\n",
                                std::string(4096, '\0'),
                                std::string(80, 'Q') + "\n",
                                gzip("a log\n"),
                                "PK\3\4zip",
                                "adcg*804",
                                std::string("\xff\xfeo\0k\0", 6)};
  for (const std::string& content : others) {
    EXPECT_TRUE(is_aside("my.profiles/status", content)) << content;
    for (const char* name : {"x.profclangr", "x.profraw", "x.profraw.1", "x.afdo"})
      EXPECT_FALSE(is_aside(name, content)) << name << content;
  }
}

TEST(FoundFiles, AProgramIsSetAsideEvenWithAProfileInItsNameOrItsBytes) {
  const std::string run = build(numbered_program(2)).bytes;
  EXPECT_TRUE(is_aside("app.profiled", "\x7f\x45LF" + run));
  EXPECT_TRUE(is_aside("libclang_rt.profile.a", "!<arch>\n" + run));
  EXPECT_FALSE(is_aside("app.profraw", "\x7f\x45LF"));
}

TEST(FoundFiles, AProfileIsAnInputUnderAnyNameAndInAnyState) {
  const std::string run = build(numbered_program(2)).bytes;
  const std::string profiles[] = {run,
                                  run.substr(0, 20),
                                  gzip(run),
                                  gzip(gzip(run)),
                                  "boot\n" + run,
                                  "boot\n" + to_hex(as_bytes(run)) + "\n",
                                  numbered_indexed(2).bytes,
                                  ":ir\n",
                                  "f\n1\n1\n5\n",
                                  commented_text(2).substr(36, 30)};
  for (const std::string& content : profiles) EXPECT_FALSE(is_aside("a", content)) << content;
}

TEST(FoundFiles, AWordOrANumberThatIsNamedIsNoCutProfile) {
  for (const char* content : {"PASS\n", "0\n", "PASS", "0\n0\n", "ok\nok\n"})
    EXPECT_EQ(reasons_of(examine_bytes(content)), Ids{"other-text"}) << content;
  EXPECT_EQ(reasons_of(examine_bytes("main\n# Fu")), Ids{"text-truncated"});
}

TEST(FoundFiles, AreCountedInOneNote) {
  const std::vector<SetAsideFile> files = {{"a.log", 1}, {"app", 2}};
  EXPECT_FALSE(describe_set_aside({}, true));
  Findings findings;
  findings.add(*describe_set_aside(files, true));
  findings.add(*describe_set_aside(files, false));
  expect_reason(findings, FileReason::FilesSetAside, "set aside 2 other files: a.log and app")
      .with_severity(Severity::Note);
  expect_reason(findings, FileReason::NoProfileFound,
                "no profile was found, only 2 other files: a.log and app");
}

}  // namespace
}  // namespace proflens::testing
