#pragma once

#include "tests/support/expect.hpp"

namespace proflens::testing {

/// Checks that this is the one thing said about the file.
inline Found expect_cause(const Examination& file, Reason reason, std::string_view message,
                          Where where = Where::current()) {
  EXPECT_EQ(reasons_of(file), Ids{entry_of(reason).id}) << "at line " << where.line();
  return expect_reason(file, reason, message, where);
}

inline std::string replaced(std::string_view text, std::string_view old, std::string_view fresh) {
  std::string result(text);
  for (size_t at = 0; (at = result.find(old, at)) != result.npos; at += fresh.size())
    result.replace(at, old.size(), fresh);
  return result;
}

inline std::string zeroed(std::string bytes, uint64_t from, uint64_t count = UINT64_MAX) {
  count = std::min(count, bytes.size() - from);
  return bytes.replace(from, count, count, '\0');
}

/// A text profile as a writer leaves it, with its comments.
inline std::string commented_text(size_t functions) {
  std::string text = "# IR level Instrumentation Flag\n:ir\n";
  for (size_t i = 0; i < functions; ++i) {
    text += "f" + std::to_string(i) + "\n# Func Hash:\n7\n# Num Counters:\n1\n# Counter Values:\n" +
            std::to_string(1000 + i) + "\n\n";
  }
  return text;
}

}  // namespace proflens::testing
