#include "cli/patterns.hpp"

#include <utility>

#include "base/diagnostics/wording.hpp"
#include "cli/commands.hpp"

namespace proflens::cli {

std::vector<Pattern> compile_patterns(const std::vector<std::string>& texts,
                                      std::string_view option) {
  std::vector<Pattern> patterns;
  for (const std::string& text : texts) {
    // It is an unset variable, which should not match everything. llvm-cov agrees.
    if (text.empty()) continue;
    Result<Pattern> pattern = Pattern::compile(text, option);
    if (!pattern) throw UsageError(message_of(pattern.error()));
    patterns.push_back(*std::move(pattern));
  }
  return patterns;
}

}  // namespace proflens::cli
