#include "base/names/symbol_name.hpp"

#include "base/demangle/demangle.hpp"

namespace proflens {
namespace {

// Colons also occur in `a::b`, in `C:\a.c` and in Swift's `__tlcd_line:3:1`.
bool is_separator(std::string_view name, size_t at) {
  if (name[at] != ';' && name[at] != ':') return false;
  if (at == 0 || at + 1 == name.size()) return false;
  if (name[at] == ';') return true;
  const char next = name[at + 1];
  return name[at - 1] != ':' && next != ':' && next != '\\' && next != '/' &&
         (next < '0' || next > '9');
}

}  // namespace

// From the right, because a path may hold any character and a symbol only a few.
SymbolName split_file_prefix(std::string_view name) {
  if (!name.contains(';') && !name.contains(':')) return {.file = {}, .symbol = name};
  bool in_brackets = false;  // As in `-[Foo bar:baz:]`.
  for (size_t at = name.size(); at-- > 0;) {
    if (name[at] == ']' || name[at] == '[') {
      in_brackets = name[at] == ']';
    } else if (!in_brackets && is_separator(name, at)) {
      return {.file = name.substr(0, at), .symbol = name.substr(at + 1)};
    }
  }
  return {.file = {}, .symbol = name};
}

std::string function_label(std::string_view name) {
  const SymbolName parts = split_file_prefix(name);
  const std::string symbol = demangle_symbol(parts.symbol);
  return parts.file.empty() ? symbol : symbol + " in " + std::string(parts.file);
}

}  // namespace proflens
