#include "coverage/report/patch_names.hpp"

#include <algorithm>

#include "coverage/report/path_ends.hpp"

namespace proflens::coverage::report {
namespace {

/// `text` starts behind the opening quote of a string as C writes it.
std::string unquoted(std::string_view text) {
  constexpr std::string_view kLetters = "abtnvfr";
  const auto is_octal = [&](size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '7';
  };
  std::string name;
  for (size_t at = 0; at < text.size() && text[at] != '"';) {
    if (text[at] != '\\' || at + 1 == text.size()) {
      name += text[at++];
    } else if (is_octal(++at)) {
      int value = 0;
      for (const size_t end = at + 3; at < end && is_octal(at); ++at)
        value = value * 8 + (text[at] - '0');
      name += static_cast<char>(value);
    } else {
      const size_t letter = kLetters.find(text[at]);
      name += letter == kLetters.npos ? text[at] : static_cast<char>('\a' + letter);
      ++at;
    }
  }
  return name;
}

size_t common_parts(std::string_view one, std::string_view other) {
  const auto ends = ends_of(one);
  return std::ranges::mismatch(ends, ends_of(other)).in1 - ends.begin();
}

}  // namespace

std::string name_in_header(std::string_view rest) {
  const std::string name = rest.starts_with('"') ? unquoted(rest.substr(1))
                                                 : std::string(rest.substr(0, rest.find('\t')));
  return name == "/dev/null" ? "" : normal_path(name);
}

PatchedFile file_named_by(const std::string& old_name, const std::string& new_name,
                          std::string_view git_names) {
  std::string path = new_name.empty() ? old_name : new_name;
  if (!git_names.empty()) {
    // Under `--no-prefix`, the two halves are the same.
    const size_t half = git_names.size() / 2;
    if (git_names.substr(0, half) != git_names.substr(git_names.size() - half))
      path.erase(0, path.find('/') + 1);
  }
  const size_t parts = ends_of(path).size();
  if (path.starts_with('/')) return {path, 1};
  if (!git_names.empty()) return {path, parts};
  if (old_name.empty()) return {path, std::max<size_t>(parts - 1, 1)};
  const size_t common = common_parts(old_name, path);
  return {path, common > 0 ? common : parts};
}

}  // namespace proflens::coverage::report
