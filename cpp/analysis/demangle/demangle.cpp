#include "analysis/demangle/demangle.hpp"

#include <optional>
#include <utility>

#include "analysis/demangle/characters.hpp"
#include "analysis/demangle/limits.hpp"
#include "analysis/demangle/schemes.hpp"

namespace proflens {
namespace {

using demangling::Demangled;

// Colons also occur in `a::b`, in `C:\a.c` and in Swift's `__tlcd_line:3:1`.
bool is_separator(std::string_view name, size_t at) {
  if (name[at] != ';' && name[at] != ':') return false;
  if (at == 0 || at + 1 == name.size()) return false;
  if (name[at] == ';') return true;
  const char next = name[at + 1];
  return name[at - 1] != ':' && next != ':' && next != '\\' && next != '/' &&
         !demangling::is_digit(next);
}

std::optional<Demangled> demangle_by_scheme(std::string_view symbol) {
  if (symbol.size() > kMaxSymbolSize) return std::nullopt;
  if (symbol.starts_with("__")) symbol.remove_prefix(1);  // Mach-O adds an underscore.
  if (symbol.starts_with("_R")) return demangling::demangle_rust_v0(symbol);
  // A legacy Rust symbol is a valid C++ symbol too, so Rust goes first.
  if (auto rust = demangling::demangle_rust_legacy(symbol)) return rust;
  return demangling::demangle_cxx(symbol);
}

}  // namespace

// From the right, because a path may hold any character and a symbol only a few.
SymbolName split_file_prefix(std::string_view name) {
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

bool is_rust_symbol(std::string_view symbol) {
  if (symbol.size() > kMaxSymbolSize) return false;
  if (symbol.starts_with("__")) symbol.remove_prefix(1);
  return symbol.starts_with("_R") ? demangling::demangle_rust_v0(symbol).has_value()
                                  : demangling::demangle_rust_legacy(symbol).has_value();
}

std::string demangle_symbol(std::string_view symbol) {
  std::optional<Demangled> result = demangle_by_scheme(symbol);
  if (!result || result->text.empty() || result->text.size() > kMaxDemangledSize) {
    return std::string(symbol);
  }
  if (!result->suffix.empty()) result->text.append(" (").append(result->suffix).append(")");
  return std::move(result->text);
}

}  // namespace proflens
