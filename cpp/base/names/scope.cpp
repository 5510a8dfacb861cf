#include "base/names/scope.hpp"

#include <algorithm>
#include <charconv>

#include "base/demangle/demangle.hpp"
#include "base/names/symbol_name.hpp"

namespace proflens {
namespace {

using Parts = std::vector<std::string>;

constexpr size_t kDeepest = 8;
constexpr std::string_view kAnonymous = "(anonymous namespace)";

/// The end of the brackets that open at `at`, or of the text.
size_t skip_brackets(std::string_view text, size_t at) {
  for (size_t depth = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '<' || c == '[' || c == '{' || c == '(') ++depth;
    const bool closes = c == ']' || c == '}' || c == ')' || (c == '>' && text[at - 1] != '-');
    if (closes && --depth == 0) return at + 1;
  }
  return at;
}

/// Every part of a qualified name, without template arguments, return type or parameters.
Parts parts_of(std::string_view text) {
  Parts parts;
  parts.reserve(kDeepest);
  parts.emplace_back();
  for (size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with(kAnonymous)) {
      parts.back() = kAnonymous;
      at += kAnonymous.size();
    } else if (rest.starts_with("::<")) {
      at = skip_brackets(text, at + 2);
    } else if (rest.starts_with("::")) {
      parts.emplace_back();
      at += 2;
    } else if (rest[0] == '(' || (parts.back().empty() && rest.starts_with("operator"))) {
      break;
    } else if (rest[0] == '<' || rest[0] == '[' || rest[0] == '{') {
      at = skip_brackets(text, at);
    } else if (rest[0] == ' ') {
      parts.assign(1, "");
      ++at;
    } else {
      const auto is_plain = [](char c) {
        return c >= '0' && c != ':' && c != '<' && c != '[' && c != '{';
      };
      const auto end = std::find_if_not(rest.begin() + 1, rest.end(), is_plain);
      parts.back().append(rest.begin(), end);
      at += end - rest.begin();
    }
  }
  return parts;
}

/// `<Type as Trait>::f` goes with its type, or with the trait if the type has no path.
Parts parts_of_rust_impl(std::string_view text) {
  const std::string_view inside = text.substr(1, std::max<size_t>(skip_brackets(text, 0), 2) - 2);
  size_t as = 0;
  while (as < inside.size() && !inside.substr(as).starts_with(" as ")) {
    as = inside[as] == '<' ? skip_brackets(inside, as) : as + 1;
  }
  std::string_view type = inside.substr(0, as);
  type.remove_prefix(std::min(type.find_first_not_of("&*"), type.size()));
  Parts parts = parts_of(type);
  return parts.size() > 1 || as == inside.size() ? parts : parts_of(inside.substr(as + 4));
}

Parts parts_of_symbol(std::string_view symbol) {
  if (symbol.starts_with("-[") || symbol.starts_with("+[")) {
    return {std::string(symbol.substr(2, symbol.find_first_of(" (") - 2))};
  }
  if (symbol.starts_with("$s") || symbol.starts_with("$S")) {
    size_t length = 0;
    const char* const module = std::from_chars(&symbol[1] + 1, &symbol.back() + 1, length).ptr;
    return {std::string(symbol.substr(module - symbol.data(), length))};
  }
  const std::string text = demangle_symbol(symbol, SymbolDetail::Name);
  if (text.starts_with('<')) return parts_of_rust_impl(text);
  Parts parts = parts_of(text);
  parts.pop_back();
  return parts;
}

Parts parts_of_path(std::string_view path) {
  Parts parts;
  while (!path.empty()) {
    const size_t end = parts.size() + 1 == kDeepest ? path.npos : path.find_first_of("/\\");
    const std::string_view part = path.substr(0, end);
    if (!part.empty() && part != "." && part != "..") parts.emplace_back(part);
    path.remove_prefix(std::min(part.size() + 1, path.size()));
  }
  return parts;
}

}  // namespace

Scope scope_of(std::string_view stored_name) {
  const auto [file, symbol] = split_file_prefix(stored_name);
  Parts parts = parts_of_symbol(symbol);
  std::erase(parts, "");
  // Each file has an anonymous namespace of its own.
  if (parts.empty() || (parts.front() == kAnonymous && !file.empty())) {
    return {parts_of_path(file), "/"};
  }
  std::erase(parts, kAnonymous);
  parts.resize(std::min(parts.size(), kDeepest));
  return {std::move(parts)};
}

}  // namespace proflens
