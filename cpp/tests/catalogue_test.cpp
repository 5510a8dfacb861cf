#include "base/diagnostics/wording.hpp"
#include "tests/support/expect.hpp"
#include "workspace/catalogues.hpp"

namespace proflens::testing {
namespace {

bool is_id(std::string_view id) {
  return !id.empty() && id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == id.npos;
}

/// Brackets and braces close in order, and a bracket is never inside another.
bool is_template(std::string_view text) {
  std::string open;
  for (const char c : text) {
    if ((c == '[' && !open.empty()) || (c == '{' && open.ends_with('{'))) return false;
    if (c == '[' || c == '{') open += c;
    if (c != ']' && c != '}') continue;
    if (!open.ends_with(c == ']' ? '[' : '{')) return false;
    open.pop_back();
  }
  return open.empty();
}

TEST(Catalogue, ListsCodesInTheOrderOfTheirEnumeration) {
  for (size_t index = 0; const CodeEntry& entry : all_codes()) {
    EXPECT_EQ(static_cast<size_t>(entry.code), index++) << entry.id;
    EXPECT_TRUE(is_id(entry.id)) << entry.id;
    EXPECT_EQ(find_code(entry.id), &entry);
    EXPECT_FALSE(entry.title.empty() || entry.title.ends_with('.')) << entry.id;
    EXPECT_TRUE(entry.explanation.ends_with('.')) << entry.id;
  }
  EXPECT_EQ(find_code("no-such-code"), nullptr);
}

TEST(Catalogue, ListsReasonsInTheOrderOfTheirEnumeration) {
  std::set<std::string_view> ids;
  std::set<std::string_view> messages;
  for (const auto catalogue : all_catalogues()) {
    for (size_t index = 0; const ReasonEntry& entry : catalogue) {
      EXPECT_EQ(entry.row.number, index++) << entry.id;
      EXPECT_TRUE(is_id(entry.id) && ids.insert(entry.id).second) << entry.id;
      EXPECT_TRUE(messages.insert(entry.message).second) << entry.id;
    }
  }
}

TEST(Catalogue, WordsEveryMessageAndAdviceAlike) {
  for (const Reason reason : all_reasons()) {
    const ReasonEntry& entry = reason.entry();
    std::vector<std::string_view> texts = split_lines(entry.advice);
    texts.push_back(entry.message);
    for (const std::string_view text : texts) {
      const char first = text.at(text.starts_with('[') ? 1 : 0);
      EXPECT_FALSE(first >= 'A' && first <= 'Z') << text;
      EXPECT_FALSE(text.ends_with('.') || text.contains('\n') || text.contains("  ")) << text;
      EXPECT_TRUE(is_template(text)) << text;
    }
  }
}

TEST(Wording, DropsAPartWhoseFactIsAbsent) {
  EXPECT_EQ(message_of(Diagnostic(InstrReason::CountNotInteger).at_line(7)),
            "a count is not an integer: line 7 should hold a decimal number from 0 to "
            "18446744073709551615");
}

TEST(Wording, DoesNotBeginAdviceWithOr) {
  EXPECT_EQ(advice_of(Diagnostic(InstrReason::IndexedNewerThanTool).with("tool", "18")),
            std::vector<std::string>{"collect and merge the profile again with LLVM 18"});
}

TEST(Wording, DoesNotTakeTheUsersTextForATemplate) {
  EXPECT_EQ(message_of(Diagnostic(InstrReason::NameHashDiffers).in_function("[{line}]").at_line(1)),
            "a function name, \"[{line}]\", does not match the MD5 stored with it");
}

TEST(Wording, ShortensALongNameBetweenCharacters) {
  const std::string start(239, 'x');
  EXPECT_EQ(message_of(Diagnostic(InstrReason::NameHashDiffers).in_function(start + "ßy")),
            "a function name, \"" + start + "...\", does not match the MD5 stored with it");
}

TEST(Findings, PutAVersionMismatchFirstAndThenTheGravest) {
  Findings findings;
  EXPECT_FALSE(findings.reaches(Severity::Note));
  findings.add(Diagnostic(InstrReason::AppendedProfiles));
  findings.add(Diagnostic(FileReason::NoFunctions));
  EXPECT_TRUE(findings.reaches(Severity::Warning));
  EXPECT_FALSE(findings.reaches(Severity::Error));
  EXPECT_EQ(findings.first_error(), nullptr);
  for (const Reason reason : std::vector<Reason>{InstrReason::UnknownFlag, FileReason::Truncated,
                                                 InstrReason::RawOlderThanTool}) {
    findings.add(Diagnostic(reason));
  }
  EXPECT_EQ(reasons_of(findings), (Ids{"raw-older-than-tool", "unknown-flag", "truncated",
                                       "no-functions", "appended-profiles"}));
}

TEST(Findings, AddUpWhatTheyOnlyCounted) {
  Findings many;
  for (int i = 0; i < 101; ++i) many.add(Diagnostic(FileReason::Truncated));
  Findings all = many;
  all.add_all(many);
  EXPECT_EQ(all.kept().size(), 100U);
  EXPECT_EQ(all.omitted().at(Code::Truncated), 102U);
}

}  // namespace
}  // namespace proflens::testing
