#pragma once

#include <variant>

#include "base/diagnostics/findings.hpp"
#include "base/json/declaration.hpp"

namespace proflens {

constexpr json::Ids json_ids(Severity) { return {"Severity", kSeverityIds}; }

namespace json {

/// A count, a hash, and a number above 2^53 - 1 are strings.
using FactValue = std::variant<uint64_t, std::string, std::vector<std::string>>;

struct Diagnostic {
  std::string_view code;
  std::string_view reason;
  Severity severity{};
  Omittable<std::string> llvm_error;
  std::string message;
  Omittable<std::string_view> section;
  Omittable<uint64_t> offset;
  Omittable<uint64_t> length;
  Omittable<uint64_t> line;
  Dictionary<FactValue> facts;
  std::vector<std::string> private_facts;
  std::vector<std::string> advice;
  Omittable<std::string_view> manual;
  JSON_FIELDS(Diagnostic, code, reason, severity, llvm_error, message, section, offset, length,
              line, facts, private_facts, advice, manual)
};

struct Findings {
  std::vector<Diagnostic> diagnostics;
  /// For each code that has too many to list, how many more there are.
  Omittable<Dictionary<uint64_t>> omitted_diagnostics;
  JSON_FIELDS(Findings, diagnostics, omitted_diagnostics)
};

struct Explanation {
  std::string_view code;
  std::string_view title;
  std::vector<std::string_view> explanation;
  Omittable<std::string_view> manual;
  JSON_FIELDS(Explanation, code, title, explanation, manual)
};

/// Of any file, by its gravest finding.
enum class FileStatus { Ok, Warning, Error };
inline constexpr std::string_view kFileStatusIds[] = {"ok", "warning", "error"};
constexpr Ids json_ids(FileStatus) { return {"FileStatus", kFileStatusIds}; }

}  // namespace json

json::Diagnostic diagnostic_json(const Diagnostic& diagnostic);
json::Findings findings_json(const Findings& findings);
json::Explanation code_json(const CodeEntry& code);
json::FileStatus status_json(const Findings& findings);

}  // namespace proflens
