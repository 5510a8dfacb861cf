#include "cli/suggestion.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "cli/commands.hpp"

namespace proflens::cli {
namespace {

/// Levenshtein's.
size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t at = 1; at < row.size(); ++at) {
      const size_t replacing = diagonal + (letter == to[at - 1] ? 0 : 1);
      diagonal = std::exchange(row[at], std::min({replacing, row[at] + 1, row[at - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string suggestion_for(std::string_view typed, std::span<const std::string> known) {
  constexpr size_t kMostEdits = 2;
  const auto distance = [&](const std::string& word) {
    const size_t edits = edit_distance(typed, word);
    return word.starts_with(typed) ? std::min(edits, kMostEdits) : edits;
  };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  if (typed.size() <= kMostEdits || nearest == known.end() || distance(*nearest) > kMostEdits)
    return "";
  return ": did you mean `" + *nearest + "`?";
}

const CodeEntry& code_named(const std::string& id) {
  if (const CodeEntry* const entry = find_code(id)) return *entry;
  std::vector<std::string> ids;
  for (const CodeEntry& code : all_codes()) ids.emplace_back(code.id);
  const std::string suggestion = suggestion_for(id, ids);
  throw UsageError("there is no code \"" + id + "\"" +
                   (suggestion.empty() ? ": `proflens explain` lists them all" : suggestion));
}

}  // namespace proflens::cli
