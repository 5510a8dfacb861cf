#include "sample/formats/text_syntax.hpp"

#include <algorithm>

#include "base/text_lines.hpp"

namespace proflens::sample {
namespace {

constexpr std::string_view kCallSeparator = " @ ";

/// The place after the last colon of "name:3.1".
std::optional<Place> place_after_name(std::string_view step) {
  const size_t colon = step.rfind(':');
  return colon == step.npos || colon == 0 ? std::nullopt : parse_place(step.substr(colon + 1));
}

}  // namespace

std::optional<Place> parse_place(std::string_view text) {
  const size_t dot = text.find('.');
  const auto offset = text::parse_number(text.substr(0, dot));
  const auto discriminator = dot == text.npos ? 0 : text::parse_number(text.substr(dot + 1));
  if (!offset || !discriminator || std::max(*offset, *discriminator) > UINT32_MAX)
    return std::nullopt;
  return Place{static_cast<uint32_t>(*offset), static_cast<uint32_t>(*discriminator)};
}

std::optional<Context> parse_context(std::string_view text,
                                     const std::function<NameId(std::string_view)>& id_of) {
  if (!text.starts_with('[') || !text.ends_with(']') || text.size() == 2) return std::nullopt;
  text = text.substr(1, text.size() - 2);
  Context context;
  for (size_t end = 0; (end = text.find(kCallSeparator)) != text.npos;) {
    const std::string_view step = text.substr(0, end);
    const auto place = place_after_name(step);
    if (!place) return std::nullopt;
    context.callers.push_back({id_of(step.substr(0, step.rfind(':'))), *place});
    text.remove_prefix(end + kCallSeparator.size());
  }
  // The function itself calls nothing, so LLVM ignores a place after it.
  context.name = id_of(place_after_name(text) ? text.substr(0, text.rfind(':')) : text);
  return context;
}

std::optional<NamedCount> take_named_count(std::string_view& list) {
  for (size_t colon = list.find(':', 1); colon != list.npos; colon = list.find(':', colon + 1)) {
    const size_t end = std::min(list.find_first_not_of("0123456789", colon + 1), list.size());
    const auto count = text::parse_number(list.substr(colon + 1, end - colon - 1));
    if (!count || (end < list.size() && list[end] != ' ')) continue;
    const NamedCount found{list.substr(0, colon), *count};
    list = text::trimmed(list.substr(end));
    return found;
  }
  return std::nullopt;
}

NameId intern_spelling(std::string_view text, Profile& profile) {
  // No symbol begins with a digit. Read as a name, a hash would match no function.
  if (const auto hash = text::parse_number(text); hash && *hash > UINT32_MAX) {
    profile.traits |= Hashed;
    return profile.names.intern("", *hash);
  }
  const NameId name = profile.names.intern(text);
  if (profile.names.text(name).empty()) profile.names.spell(name, text);
  return name;
}

bool can_spell(std::string_view name) {
  constexpr std::string_view kOtherMeanings = "#[!:";
  const std::string_view first_word = name.substr(0, name.find(' '));
  std::string_view rest = name;
  return !name.empty() && text::trimmed(name) == name && !kOtherMeanings.contains(name[0]) &&
         name.find_first_of(std::string_view("\0\r\n\xff", 4)) == name.npos &&
         !name.starts_with("\xef\xbb\xbf") && !name.starts_with(kTypesWord) &&
         (first_word == name || !text::parse_number(first_word)) && !name.contains(" @") &&
         !take_named_count(rest) && !place_after_name(name);
}

}  // namespace proflens::sample
