#include "tests/support/expect.hpp"

#include <algorithm>

#include "base/diagnostics/wording.hpp"
#include "tests/support/record.hpp"

namespace proflens::testing {
namespace {

std::map<Reason, Diagnostic>& triggered() {
  static std::map<Reason, Diagnostic> reasons;
  return reasons;
}

::testing::ScopedTrace called_from(Where where) {
  return {where.file_name(), static_cast<int>(where.line()), "called from here"};
}

std::string text_of(const FactValue& value) {
  if (const auto* number = std::get_if<uint64_t>(&value)) return std::to_string(*number);
  if (const auto* count = std::get_if<Count>(&value)) return std::to_string(count->value);
  if (const auto* hex = std::get_if<Hex>(&value)) return hex_word(hex->value);
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  return listed(std::get<std::vector<std::string>>(value));
}

std::string messages_of(const Findings& findings) {
  std::string messages;
  for (const Diagnostic& diagnostic : findings.kept()) messages += message_of(diagnostic) + "\n";
  return messages;
}

void expect_no_open_slot(const Diagnostic& diagnostic) {
  std::vector<std::string> texts = advice_of(diagnostic);
  texts.push_back(message_of(diagnostic));
  for (const std::string& text : texts) EXPECT_FALSE(text.contains('{')) << text;
}

}  // namespace

Examination examine_bytes(std::string_view bytes, std::string_view llvm) {
  const std::vector<uint8_t> exact(bytes.begin(), bytes.end());
  const Release* const consumer = find_release(llvm);
  EXPECT_EQ(consumer == nullptr, llvm.empty()) << "there is no release " << llvm;
  return examine("input", exact, {.consumer = consumer});
}

Ids reasons_of(const Findings& findings) {
  Ids ids;
  for (const Diagnostic& diagnostic : findings.kept())
    ids.push_back(entry_of(diagnostic.reason).id);
  return ids;
}

std::string content_of(const Examination& file, const Ids& reasons, Where where) {
  const auto trace = called_from(where);
  EXPECT_EQ(reasons_of(file), reasons) << messages_of(file.findings);
  EXPECT_TRUE(file.profile);
  return file.profile ? dump(*file.profile) : "";
}

void expect_well_worded(const Diagnostic& diagnostic) {
  // The user's own text may have braces.
  Diagnostic shared = diagnostic;
  for (Fact& fact : shared.facts) {
    if (fact.is_private) fact.value = "private";
  }
  expect_no_open_slot(shared);
  std::erase_if(shared.facts, [](const Fact& fact) { return fact.is_private; });
  expect_no_open_slot(shared);
}

const Found& Found::at(SectionId section, ByteRange range) const {
  const auto trace = called_from(where_);
  EXPECT_EQ(diagnostic.section ? diagnostic.section->id() : "no section", section.id());
  EXPECT_EQ(diagnostic.range, range);
  return *this;
}

const Found& Found::at_line(uint64_t line) const {
  const auto trace = called_from(where_);
  EXPECT_EQ(diagnostic.line, line);
  return *this;
}

const Found& Found::with_facts(const Facts& facts) const {
  const auto trace = called_from(where_);
  Facts found;
  for (const Fact& fact : diagnostic.facts) {
    found[(fact.is_private ? "*" : "") + fact.name] = text_of(fact.value);
  }
  EXPECT_EQ(found, facts);
  return *this;
}

const Found& Found::with_severity(Severity severity) const {
  const auto trace = called_from(where_);
  EXPECT_EQ(name_of(diagnostic.severity), name_of(severity));
  return *this;
}

const Found& Found::known_to_llvm_as(std::string_view llvm_error) const {
  const auto trace = called_from(where_);
  EXPECT_EQ(diagnostic.llvm_error, llvm_error);
  return *this;
}

const Found& Found::advising(std::string_view text) const {
  const auto trace = called_from(where_);
  const std::vector<std::string> advice = advice_of(diagnostic);
  EXPECT_TRUE(std::ranges::any_of(advice, [&](auto& piece) { return piece.contains(text); }))
      << "no advice has \"" << text << "\": " << listed(advice);
  return *this;
}

Found expect_reason(const Findings& findings, Reason reason, std::string_view message,
                    Where where) {
  const auto trace = called_from(where);
  for (const Diagnostic& diagnostic : findings.kept()) {
    if (diagnostic.reason != reason || message_of(diagnostic) != message) continue;
    expect_well_worded(diagnostic);
    triggered().emplace(reason, diagnostic);
    return {diagnostic, where};
  }
  ADD_FAILURE() << "expected " << entry_of(reason).id << ":\n"
                << message << "\nfound:\n"
                << messages_of(findings);
  return {findings.kept().empty() ? Diagnostic(reason) : findings.kept().front(), where};
}

Found expect_reason(const Examination& file, Reason reason, std::string_view message, Where where) {
  return expect_reason(file.findings, reason, message, where);
}

Found expect_fault(std::string_view bytes, Reason reason, std::string_view message, Where where) {
  const Examination file = examine_bytes(bytes);
  Found found = expect_reason(file, reason, message, where);
  const auto trace = called_from(where);
  EXPECT_FALSE(file.profile);
  found.with_severity(Severity::Error);
  return found;
}

const std::map<Reason, Diagnostic>& triggered_reasons() { return triggered(); }

}  // namespace proflens::testing
