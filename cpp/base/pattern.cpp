#include "base/pattern.hpp"

#include <algorithm>
#include <cctype>

#include "base/text_lines.hpp"

#include "base/diagnostics/file_reasons.hpp"

namespace proflens {
namespace {

// Each of these takes what follows an opening character, and says what is wrong with it.

std::string_view take_escape(std::string_view& rest) {
  if (rest.empty()) return "it ends in a backslash";
  const char next = rest.front();
  rest.remove_prefix(1);
  if (std::ispunct(static_cast<unsigned char>(next)) != 0 &&
      !std::string_view("<>`'").contains(next))
    return "";
  return "in a POSIX pattern, a backslash only takes the meaning from a special character: write "
         "`[0-9]` for `\\d`, and `[[:alnum:]_]` for `\\w`";
}

std::string_view take_bounds(std::string_view& rest) {
  constexpr uint64_t kLargestBound = 255;
  const size_t end = rest.find('}');
  const std::string_view bounds = rest.substr(0, end);
  const size_t comma = bounds.find(',');
  const auto least = text::parse_number(bounds.substr(0, comma));
  const bool has_most = comma != bounds.npos && comma + 1 < bounds.size();
  const auto most = has_most ? text::parse_number(bounds.substr(comma + 1)) : least;
  if (end == rest.npos || !least || !most || *least > *most || *most > kLargestBound) {
    return "`{` must begin a count up to 255, such as `{2}`, `{2,}` or `{2,5}`: write `\\{` for "
           "the character";
  }
  rest.remove_prefix(end + 1);
  return "";
}

bool is_class(std::string_view name) {
  constexpr std::string_view kClasses[] = {"alnum", "alpha", "blank", "cntrl", "digit", "graph",
                                           "lower", "print", "punct", "space", "upper", "xdigit"};
  return std::ranges::count(kClasses, name) > 0;
}

std::string_view take_set(std::string_view& rest) {
  if (rest.starts_with('^')) rest.remove_prefix(1);
  for (bool is_first = true; !rest.empty(); is_first = false) {
    if (rest.front() == ']' && !is_first) {
      rest.remove_prefix(1);
      return "";
    }
    if (rest.starts_with("[.") || rest.starts_with("[="))
      return "collating elements are not supported: write the character itself";
    if (rest.starts_with("[:")) {
      const size_t end = rest.find(":]", 2);
      if (end == rest.npos || !is_class(rest.substr(2, end - 2)))
        return "it has an unknown class of characters";
      rest.remove_prefix(end + 2);
    } else if (rest.front() == '-' && !is_first && !rest.starts_with("-]")) {
      return "a `-` in brackets must stand first, last, or between two characters";
    } else if (rest.size() > 2 && rest[1] == '-' && rest[2] != ']') {
      const auto from = static_cast<unsigned char>(rest[0]);
      const auto to = static_cast<unsigned char>(rest[2]);
      if (from > to || to > 0x7f || to == '[')
        return "a range in brackets must run upwards, within ASCII";
      rest.remove_prefix(3);
    } else {
      rest.remove_prefix(1);
    }
  }
  return "a `[` is not closed";
}

/// What is wrong with it, or nothing. C libraries each give their own meaning to what POSIX leaves
/// undefined, so only the rest is handed to them.
std::string_view fault_in_pattern(std::string_view pattern) {
  std::string_view rest = pattern;
  size_t open_groups = 0;
  bool can_repeat = false;
  while (!rest.empty()) {
    const char c = rest.front();
    rest.remove_prefix(1);
    const bool repeats = std::string_view("*+?{").contains(c);
    if (repeats && !can_repeat)
      return "`*`, `+`, `?` and `{` must follow something that they can repeat, as in `.*`";
    if (c == ')' && open_groups-- == 0) return "a `)` has no `(` before it";
    if (c == '(') ++open_groups;
    const std::string_view fault = c == '\\'  ? take_escape(rest)
                                   : c == '{' ? take_bounds(rest)
                                   : c == '[' ? take_set(rest)
                                              : "";
    if (!fault.empty()) return fault;
    can_repeat = !repeats && !std::string_view("(|^$").contains(c);
  }
  return open_groups > 0 ? "a `(` is not closed" : "";
}

}  // namespace

void Pattern::Free::operator()(regex_t* compiled) const {
  regfree(compiled);
  delete compiled;
}

Result<Pattern> Pattern::compile(const std::string& text, std::string_view option) {
  std::string_view fault = fault_in_pattern(text);
  if (fault.empty()) {
    auto compiled = std::make_unique<regex_t>();
    if (regcomp(compiled.get(), text.c_str(), REG_EXTENDED | REG_NOSUB) == 0)
      return Pattern(compiled.release());
    fault = "it is too large";
  }
  return fail(Diagnostic(FileReason::InvalidOption)
                  .with("option", option)
                  .with_private("text", excerpt(text))
                  .with("detail", fault));
}

bool Pattern::is_found_in(std::string_view text) const {
  return regexec(compiled_.get(), std::string(text).c_str(), 0, nullptr, 0) == 0;
}

}  // namespace proflens
