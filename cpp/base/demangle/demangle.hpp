#pragma once

#include <string>
#include <string_view>

namespace proflens {

// `Name` may leave out a C++ symbol's template arguments, parameters and return type, which are
// most of the work.
enum class SymbolDetail { Full, Name };

// The readable form of a C++ or Rust symbol that has no file prefix. Any other name, and one that
// is malformed or passes a limit (limits.hpp), comes back unchanged. A suffix such as `.llvm.123`
// follows in parentheses. Safe on any bytes and on any thread.
std::string demangle_symbol(std::string_view symbol, SymbolDetail detail = SymbolDetail::Full);

bool is_rust_symbol(std::string_view symbol);

}  // namespace proflens
