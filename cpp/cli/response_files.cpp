#include "cli/response_files.hpp"

#include <filesystem>
#include <utility>

#include "base/text_lines.hpp"
#include "cli/commands.hpp"
#include "cli/input.hpp"

namespace proflens::cli {
namespace {

/// Any other backslash is one of a Windows path, as is that before the quote which must close a
/// word.
bool escapes(std::string_view rest, char quote) {
  if (rest.size() < 2 || rest[0] != '\\') return false;
  if (quote != 0) return rest[1] == quote && rest.size() > 2 && rest[2] != ' ';
  return std::string_view(" \t\"'").contains(rest[1]);
}

/// Quotes group, and a backslash takes white space or a quote as it is.
std::vector<std::string> split_words(std::string_view line) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (size_t i = 0; i < line.size(); ++i) {
    if (quote == 0 && (line[i] == ' ' || line[i] == '\t')) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (escapes(line.substr(i), quote)) {
      words.back() += line[++i];
    } else if (quote == 0 ? line[i] == '"' || line[i] == '\'' : line[i] == quote) {
      quote = quote == 0 ? line[i] : '\0';
    } else {
      words.back() += line[i];
    }
  }
  return words;
}

void expand(const std::vector<std::string>& arguments, int depth,
            std::vector<std::string>& expanded) {
  constexpr int kDeepest = 16;
  for (const std::string& argument : arguments) {
    std::error_code ignored;
    // An input may have such a name itself, as the scope of an npm package does.
    if (!argument.starts_with('@') || std::filesystem::exists(argument, ignored)) {
      expanded.push_back(argument);
      continue;
    }
    if (depth == kDeepest) throw UsageError(argument + " includes itself");
    const std::string content = read_argument_file(argument.substr(1));
    for (text::Lines lines(as_bytes(content)); !lines.at_end();) {
      expand(split_words(lines.take().text), depth + 1, expanded);
    }
  }
}

}  // namespace

std::vector<std::string> expand_response_files(const std::vector<std::string>& arguments) {
  std::vector<std::string> expanded;
  expand(arguments, 0, expanded);
  return expanded;
}

}  // namespace proflens::cli
