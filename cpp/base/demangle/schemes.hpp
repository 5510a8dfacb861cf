#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/demangle/demangle.hpp"

namespace proflens::demangling {

struct Demangled {
  std::string text;
  std::string_view suffix;  // What a later tool added to the symbol, such as `.llvm.123`.
};

// Each gives nothing for a symbol of another scheme, a malformed one, or one that passes a limit.
std::optional<Demangled> demangle_cxx(std::string_view symbol, SymbolDetail detail);
std::optional<Demangled> demangle_rust_legacy(std::string_view symbol);
std::optional<Demangled> demangle_rust_v0(std::string_view symbol);

}  // namespace proflens::demangling
