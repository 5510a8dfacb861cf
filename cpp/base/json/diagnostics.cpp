#include "base/json/diagnostics.hpp"

#include "base/diagnostics/manual.hpp"
#include "base/diagnostics/wording.hpp"

namespace proflens {
namespace {

json::FactValue fact_json(const FactValue& value) {
  constexpr uint64_t kLargestExactNumber = (uint64_t{1} << 53) - 1;
  if (const auto* number = std::get_if<uint64_t>(&value)) {
    if (*number <= kLargestExactNumber) return *number;
    return std::to_string(*number);
  }
  if (const auto* hex = std::get_if<Hex>(&value)) return hex_word(hex->value);
  if (const auto* count = std::get_if<Count>(&value)) return std::to_string(count->value);
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  return std::get<std::vector<std::string>>(value);
}

}  // namespace

json::Diagnostic diagnostic_json(const Diagnostic& diagnostic) {
  const CodeEntry& code = entry_of(diagnostic.code());
  json::Diagnostic json{.code = code.id,
                        .reason = entry_of(diagnostic.reason).id,
                        .severity = diagnostic.severity,
                        .message = message_of(diagnostic),
                        .line = diagnostic.line,
                        .advice = advice_of(diagnostic)};
  if (!diagnostic.llvm_error.empty()) json.llvm_error.emplace(diagnostic.llvm_error);
  if (diagnostic.section) json.section = diagnostic.section->id();
  if (diagnostic.range) {
    json.offset = diagnostic.range->offset;
    json.length = diagnostic.range->length;
  }
  for (const Fact& fact : diagnostic.facts) {
    json.facts.emplace_back(fact.name, fact_json(fact.value));
    if (fact.is_private) json.private_facts.push_back(fact.name);
  }
  if (const std::string_view page = manual_page_of(diagnostic); !page.empty()) json.manual = page;
  return json;
}

json::Findings findings_json(const Findings& findings) {
  json::Findings json;
  for (const Diagnostic& diagnostic : findings.kept())
    json.diagnostics.push_back(diagnostic_json(diagnostic));
  if (!findings.omitted().empty()) json.omitted_diagnostics.emplace();
  for (const auto& [code, count] : findings.omitted())
    json.omitted_diagnostics->emplace_back(entry_of(code).id, count);
  return json;
}

json::Explanation code_json(const CodeEntry& code) {
  json::Explanation json{code.id, code.title, split_lines(code.explanation)};
  if (!code.manual_page.empty()) json.manual = code.manual_page;
  return json;
}

json::FileStatus status_json(const Findings& findings) {
  return findings.reaches(Severity::Error)     ? json::FileStatus::Error
         : findings.reaches(Severity::Warning) ? json::FileStatus::Warning
                                               : json::FileStatus::Ok;
}

}  // namespace proflens
