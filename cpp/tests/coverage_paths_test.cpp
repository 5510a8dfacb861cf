#include "coverage/report/changes.hpp"
#include "coverage/report/reasons.hpp"
#include "coverage/report/source_match.hpp"
#include "tests/support/counted_code.hpp"
#include "tests/support/expect.hpp"

namespace proflens::testing {
namespace {

using namespace coverage;
using namespace coverage::report;
using Texts = std::vector<std::string>;

/// The source of each path, "?" if it is ambiguous, and "-" if there is none.
Texts sources_of(const Texts& paths, const Texts& candidates) {
  std::vector<SourceFile> files;
  for (const std::string& path : paths) files.push_back({path});
  Texts found;
  for (const auto& [candidate, is_ambiguous] : match_sources(files, candidates))
    found.push_back(candidate ? candidates[*candidate] : is_ambiguous ? "?" : "-");
  return found;
}

TEST(SourceMatch, TakesTheLongestEndOfWholeParts) {
  EXPECT_EQ(sources_of({"/ci/a/util.h", "/ci/b/util.h", "/ci/myutil.h"}, {"b/util.h", "a/util.h"}),
            (Texts{"a/util.h", "b/util.h", "-"}));
  EXPECT_EQ(sources_of({"C:\\ci\\src\\a.c", "./src/x/../b.c"}, {"p/src/a.c", "p/src/b.c"}),
            (Texts{"p/src/a.c", "p/src/b.c"}));
}

TEST(SourceMatch, SettlesATieOnlyOnEvidence) {
  EXPECT_EQ(sources_of({"/ci/util.h"}, {"a/util.h", "b/util.h"}), Texts{"?"});
  EXPECT_EQ(sources_of({"/x/util.h", "/y/util.h"}, {"util.h"}), (Texts{"?", "?"}));
  EXPECT_EQ(sources_of({"/ci/main.c", "/ci/util.h"}, {"a/util.h", "b/util.h", "b/main.c"}),
            (Texts{"b/main.c", "b/util.h"}));
  EXPECT_EQ(sources_of({"/ci/include/a.h"}, {"build/include/a.h", "include/a.h"}),
            Texts{"include/a.h"});
}

TEST(SourceMatch, DoesNotTakeANamesake) {
  EXPECT_EQ(sources_of({"/usr/include/time.h", "/usr/include/zlib.h"},
                       {"include/time.h", "include/zlib.h"}),
            (Texts{"-", "-"}));
  EXPECT_EQ(sources_of({"/usr/include/time.h"}, {"sysroot/usr/include/time.h"}),
            Texts{"sysroot/usr/include/time.h"});
  EXPECT_EQ(sources_of({"/ci/src/a.c", "/ci/src/b.c", "/opt/dep/src/log.h"},
                       {"src/a.c", "src/b.c", "src/log.h"}),
            (Texts{"src/a.c", "src/b.c", "-"}));
  EXPECT_EQ(sources_of({"/ci/gen/a.h", "/ci/src/a.h"}, {"src/a.h"}), (Texts{"-", "src/a.h"}));
}

/// Files whose lines 1 and 2 ran, and 3 and 4 did not.
std::unique_ptr<CountedCode> files_at(const Texts& paths) {
  std::vector<CountedFunction> functions;
  for (FileIndex file = 0; file < paths.size(); ++file) {
    functions.push_back({"f", {file}, {lines_run(1, 2, 1)}});
    functions.push_back({"g", {file}, {lines_run(3, 4, 0)}});
  }
  return std::make_unique<CountedCode>(paths, functions);
}

TEST(SourceMatch, SaysWhenFilesAreLacking) {
  const auto code = files_at({"/ci/util.h"});
  Request request = code->request();
  const auto findings = [&] { return make_report(code->coverage, request, kOneThread).findings; };
  request.sources_folder = "docs/";
  expect_reason(findings(), ReportReason::NoSourceFound,
                "the folder of sources has none of the files that the mapping names, such as "
                "/ci/util.h");
  request.sources = {{.is_ambiguous = true}};
  expect_reason(findings(), ReportReason::SourceAmbiguous,
                "no source is used for 1 file, since the end of the path fits several alike: "
                "/ci/util.h");
  const Pattern pattern = Pattern::compile("^/c[a-z]/", "pattern").value();
  request.files = files_without(code->coverage.files, {&pattern, 1});
  expect_reason(findings(), ReportReason::AllIgnored,
                "the report is empty: `--ignore` matches every path, such as /ci/util.h");
}

std::string added_by(std::string_view patch) {
  const auto files = read_patch(patch);
  if (!files) return "error";
  std::string text;
  for (const PatchedFile& file : *files) {
    text += file.path + ":";
    for (const LineRange range : file.added) text += " " + text_of(range);
    text += ";";
  }
  return text;
}

constexpr std::string_view kGitPatch =
    "diff --git a/src/a.c b/src/a.c\nindex 1..2 100644\n--- a/src/a.c\n+++ b/src/a.c\n"
    "@@ -1,4 +1,5 @@ int f()\n one\n--- looks like a name\n+++ and so does this\n+new\n\n four\n"
    "@@ -9,0 +11 @@\n+last\n\\ No newline at end of file\n";

TEST(Patch, IsReadHoweverItIsSaved) {
  std::string windows = "\xef\xbb\xbf";
  for (const char c : kGitPatch) windows += c == '\n' ? "\r\n" : std::string(1, c);
  for (const std::string_view text :
       {kGitPatch, std::string_view(windows), kGitPatch.substr(0, kGitPatch.size() - 1)})
    EXPECT_EQ(added_by(text), "src/a.c: 2-3 11;");
  EXPECT_EQ(added_by("\n"), "");
  EXPECT_EQ(added_by("diff --git a/x b/x\nold mode 100644\nnew mode 100755\n"), "");
}

TEST(Patch, KnowsTheNamesOfGitAndOfDiff) {
  const std::string hunk = "@@ -0,0 +1 @@\n+x\n";
  EXPECT_EQ(added_by("diff --git \"a/\\303\\251\\t.c\" \"b/\\303\\251\\t.c\"\n--- /dev/null\n"
                     "+++ \"b/\\303\\251\\t.c\"\n" +
                     hunk),
            "é\t.c: 1;");
  EXPECT_EQ(added_by("diff --git b/my a.c b/my a.c\n--- b/my a.c\t\n+++ b/my a.c\t\n" + hunk),
            "b/my a.c: 1;");
  EXPECT_EQ(added_by("diff --git a/x.c b/y.c\nrename from x.c\nrename to y.c\n--- a/x.c\n"
                     "+++ b/y.c\n" +
                     hunk),
            "y.c: 1;");
  EXPECT_EQ(added_by("--- a.c.orig\t2020-01-01 10:00\n+++ ./a.c\t2020-01-01 10:01\n" + hunk),
            "a.c: 1;");
}

TEST(Patch, FollowsLinesThroughASeries) {
  const auto mail = [](const std::string& diff) {
    return "From 12ab Mon Sep 17 00:00:00 2001\nSubject: x\n\n--- a note\n---\n a.c | 1 +\n\n" +
           diff + "-- \n2.39.5\n\n";
  };
  const std::string names = "diff --git a/a.c b/a.c\n--- a/a.c\n+++ b/a.c\n";
  const std::string two = mail(names + "@@ -4,0 +5,3 @@\n+a\n+b\n+c\n") +
                          mail(names + "@@ -0,0 +1,2 @@\n+x\n+y\n@@ -6 +7,0 @@\n-b\n");
  EXPECT_EQ(added_by(two), "a.c: 1-2 7-8;");
  EXPECT_EQ(added_by(two + mail("diff --git a/a.c b/b.c\nrename from a.c\nrename to b.c\n")),
            "b.c: 1-2 7-8;");
}

TEST(Patch, SaysWhatIsWrongWithIt) {
  const auto findings = [](std::string_view text) {
    Findings found;
    found.add(read_patch(text).error());
    return found;
  };
  for (const auto& [text, detail] :
       {std::pair("int main() {}\n", "it has no lines that start with `---`, `+++` and `@@`"),
        std::pair("\xff\xfe-", "it is saved as UTF-16"),
        std::pair("\x1b[1mdiff --git a/a b/a\n", "it has a terminal's colours"),
        std::pair("diff --cc a.c\n", "it is the combined diff of a merge")}) {
    expect_reason(findings(text), ReportReason::NotAPatch,
                  std::string("this is not a patch in the unified format: ") + detail);
  }
  for (const auto& [hunks, detail] :
       {std::pair("@@ -1 +1,900000000 @@\n+a\n", "4: it ends within a hunk"),
        std::pair("@@ -1 +1 @@\n-a\n+b\n+c\n", "6: a hunk has other lines than its head declares"),
        std::pair("@@ -1 +99999999999 @@\n", "3: a hunk should start like `@@ -12,3 +12,4 @@`"),
        std::pair("@@ -0,0 +0 @@\n+a\n", "3: a hunk starts on line 0"),
        std::pair("@@ -0 +1 @@\n-a\n+b\n", "3: a hunk starts on line 0"),
        std::pair("@@ -5 +5 @@\n a\n@@ -1 +1 @@\n b\n",
                  "5: a hunk starts before the end of the one above it"),
        std::pair("", "2: no hunk follows the names of a file")}) {
    expect_reason(findings(std::string("--- a\n+++ b\n") + hunks), ReportReason::PatchDamaged,
                  std::string("the patch is damaged at line ") + detail);
  }
}

/// The files that get the lines of a git patch to these paths.
Texts patched(const Texts& mapped, const Texts& paths, Findings* findings = nullptr) {
  std::string patch;
  for (const std::string& path : paths) {
    patch.append("diff --git a/x b/x\n--- /dev/null\n+++ b/").append(path);
    patch += "\n@@ -0,0 +2,2 @@\n+a\n+b\n";
  }
  const auto code = files_at(mapped);
  Report report = code->report();
  add_patch(report, read_patch(patch).value());
  Texts files;
  for (const ReportedFile& file : report.files) {
    if (!file.changed.empty()) files.emplace_back(file.path);
  }
  EXPECT_EQ(report.patch->lines, (Figure{2 * files.size(), files.size()}));
  EXPECT_EQ(report.patch->other_files.size(), paths.size() - files.size());
  if (findings != nullptr) *findings = report.findings;
  return files;
}

TEST(Patch, FindsItsFilesByTheEndsOfTheirPaths) {
  EXPECT_EQ(patched({"/ci/crates/a/src/lib.rs", "/ci/src/lib.rs"}, {"src/lib.rs"}),
            Texts{"/ci/src/lib.rs"});
  EXPECT_EQ(patched({"src/a.c"}, {"project/src/a.c"}), Texts{"src/a.c"});
  EXPECT_EQ(patched({"/ci/src/a.c", "/usr/include/b.h"}, {"docs/a.c", "include/b.h"}), Texts{});
  EXPECT_EQ(patched({"/ci/src/a.c", "/ci/src/main.c"}, {"main.c", "src/a.c"}),
            Texts{"/ci/src/a.c"});
  Findings findings;
  EXPECT_EQ(patched({"/x/a.c", "/y/a.c"}, {"a.c"}, &findings), Texts{});
  expect_reason(findings, ReportReason::PatchPathAmbiguous,
                "the changes to a file of the patch, a.c, are not counted, since its path fits 2 "
                "sources alike: /x/a.c and /y/a.c");

  const auto code = files_at({"/ci/src/a.c"});
  Report report = code->report();
  add_patch(report, read_patch("--- old/src/a.c\n+++ new/src/a.c\n@@ -0,0 +3 @@\n+a\n").value());
  EXPECT_EQ(report.patch->lines, (Figure{1, 0}));
}

}  // namespace
}  // namespace proflens::testing
