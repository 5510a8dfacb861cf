#include "base/diagnostics/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace proflens {
namespace {

/// A mangled name can be thousands of bytes long; the fact keeps the rest.
std::string shortened(const Fact& fact, const std::string& text) {
  constexpr size_t kLongestInMessage = 240;
  if (!fact.is_private || text.size() <= kLongestInMessage) return text;
  size_t cut = kLongestInMessage;
  while (cut > 0 && (text[cut] & 0xc0) == 0x80) --cut;
  return text.substr(0, cut) + "...";
}

std::string text_of(const Fact& fact, std::string_view noun) {
  if (const auto* number = std::get_if<uint64_t>(&fact.value)) {
    return noun.empty() ? std::to_string(*number) : counted(*number, noun);
  }
  if (const auto* hex = std::get_if<Hex>(&fact.value)) return hex_word(hex->value);
  if (const auto* count = std::get_if<Count>(&fact.value)) return std::to_string(count->value);
  if (const auto* text = std::get_if<std::string>(&fact.value)) return shortened(fact, *text);

  constexpr size_t kMostListed = 5;
  const auto& all = std::get<std::vector<std::string>>(fact.value);
  std::vector<std::string> shown;
  for (size_t i = 0; i < std::min(all.size(), kMostListed); ++i) {
    shown.push_back(shortened(fact, all[i]));
  }
  if (all.size() > kMostListed) shown.emplace_back("others");
  return listed(shown);
}

/// A template can name the diagnostic's place as well as its facts.
std::optional<Fact> look_up(const Diagnostic& diagnostic, std::string_view name) {
  if (const Fact* fact = diagnostic.find_fact(name)) return *fact;
  if (name == "section" && diagnostic.section) {
    return Fact{.value = std::string(diagnostic.section->id())};
  }
  if (name == "offset" && diagnostic.range) return Fact{.value = diagnostic.range->offset};
  if (name == "length" && diagnostic.range) return Fact{.value = diagnostic.range->length};
  if (name == "line" && diagnostic.line) return Fact{.value = *diagnostic.line};
  return std::nullopt;
}

/// An absent fact outside brackets stays in braces, where tests will see it.
std::string expand(std::string_view pattern, const Diagnostic& diagnostic) {
  std::string text;
  size_t part_start = 0;
  bool part_is_whole = true;
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '[') {
      part_start = text.size();
      part_is_whole = true;
    } else if (pattern[i] == ']') {
      if (!part_is_whole) text.resize(part_start);
    } else if (pattern[i] == '{') {
      const std::string_view slot = pattern.substr(i + 1, pattern.find('}', i) - i - 1);
      const size_t bar = slot.find('|');
      const auto fact = look_up(diagnostic, slot.substr(0, bar));
      text += fact ? text_of(*fact, bar == slot.npos ? "" : slot.substr(bar + 1))
                   : fmt::format("{{{}}}", slot);
      part_is_whole = part_is_whole && fact;
      i += slot.size() + 1;
    } else {
      text += pattern[i];
    }
  }
  return text;
}

}  // namespace

std::string message_of(const Diagnostic& diagnostic) {
  return expand(entry_of(diagnostic.reason).message, diagnostic);
}

bool has_every_fact(const Diagnostic& diagnostic) {
  const ReasonEntry& entry = entry_of(diagnostic.reason);
  for (const std::string_view pattern : {entry.message, entry.advice}) {
    bool is_optional = false;
    for (size_t i = 0; i < pattern.size(); ++i) {
      if (pattern[i] == '[' || pattern[i] == ']') is_optional = pattern[i] == '[';
      if (pattern[i] == '{' && !is_optional &&
          !look_up(diagnostic, pattern.substr(i + 1, pattern.find_first_of("|}", i) - i - 1))) {
        return false;
      }
    }
  }
  return true;
}

std::string outline_of(std::string_view pattern) {
  std::string text;
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '{') {
      const std::string_view slot = pattern.substr(i + 1, pattern.find('}', i) - i - 1);
      text += slot.contains('|') ? "… " + std::string(slot.substr(slot.find('|') + 1)) + "s" : "…";
      i += slot.size() + 1;
    } else if (pattern[i] != '[' && pattern[i] != ']') {
      text += pattern[i];
    }
  }
  return text;
}

std::vector<std::string> advice_of(const Diagnostic& diagnostic) {
  std::vector<std::string> advice;
  for (const std::string_view pattern : split_lines(entry_of(diagnostic.reason).advice)) {
    std::string text = expand(pattern, diagnostic);
    if (advice.empty() && text.starts_with("or ")) text.erase(0, 3);
    if (!text.empty()) advice.push_back(std::move(text));
  }
  return advice;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

std::string hex_word(uint64_t value) { return fmt::format("{:#018x}", value); }

std::string counted(uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", number, noun, number == 1 ? "" : "s");
}

std::string listed(std::span<const std::string> items) {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
    text += items[i];
  }
  return text;
}

std::string place_of(const Diagnostic& diagnostic, std::string_view file_name) {
  std::string place(file_name);
  if (diagnostic.line) return place + ":" + std::to_string(*diagnostic.line);
  if (diagnostic.section && diagnostic.range) {
    place += ", " + std::string(diagnostic.section->id()) + " section, offset " +
             std::to_string(diagnostic.range->offset);
    if (diagnostic.range->length > 0) place += ", " + counted(diagnostic.range->length, "byte");
  }
  return place;
}

}  // namespace proflens
