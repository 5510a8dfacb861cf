#pragma once

#include <string>
#include <string_view>

namespace proflens {

// The readable form of a C++ or Rust symbol that has no file prefix. Any other name, and one that
// is malformed or passes a limit (limits.hpp), comes back unchanged. A suffix such as `.llvm.123`
// follows in parentheses. Safe on any bytes and on any thread.
std::string demangle_symbol(std::string_view symbol);

bool is_rust_symbol(std::string_view symbol);

}  // namespace proflens
