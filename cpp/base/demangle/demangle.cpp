#include "base/demangle/demangle.hpp"

#include <optional>
#include <utility>

#include "base/demangle/limits.hpp"
#include "base/demangle/schemes.hpp"

namespace proflens {
namespace {

using demangling::Demangled;

std::optional<Demangled> demangle_by_scheme(std::string_view symbol, SymbolDetail detail) {
  if (symbol.size() > kMaxSymbolSize) return std::nullopt;
  if (symbol.starts_with("__")) symbol.remove_prefix(1);  // Mach-O adds an underscore.
  if (symbol.starts_with("_R")) return demangling::demangle_rust_v0(symbol);
  // A legacy Rust symbol is a valid C++ symbol too, so Rust goes first.
  if (auto rust = demangling::demangle_rust_legacy(symbol)) return rust;
  return demangling::demangle_cxx(symbol, detail);
}

}  // namespace

bool is_rust_symbol(std::string_view symbol) {
  if (symbol.size() > kMaxSymbolSize) return false;
  if (symbol.starts_with("__")) symbol.remove_prefix(1);
  return symbol.starts_with("_R") ? demangling::demangle_rust_v0(symbol).has_value()
                                  : demangling::demangle_rust_legacy(symbol).has_value();
}

std::string demangle_symbol(std::string_view symbol, SymbolDetail detail) {
  std::optional<Demangled> result = demangle_by_scheme(symbol, detail);
  if (!result || result->text.empty() || result->text.size() > kMaxDemangledSize) {
    return std::string(symbol);
  }
  if (!result->suffix.empty()) result->text.append(" (").append(result->suffix).append(")");
  return std::move(result->text);
}

}  // namespace proflens
