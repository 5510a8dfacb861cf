#pragma once

#include <string>
#include <string_view>

namespace proflens {

// A profile's name for a function, taken apart. Both views point into that name.
struct SymbolName {
  std::string_view file;  // Empty unless the symbol is local to one file.
  std::string_view symbol;
};

// Splits `file;name`, or the `file:name` of front-end profiles and of LLVM before 18.
SymbolName split_file_prefix(std::string_view name);

// The readable form of a C++ or Rust symbol that has no file prefix. Any other name, and one that
// is malformed or passes a limit (limits.hpp), comes back unchanged. A suffix such as `.llvm.123`
// follows in parentheses. Safe on any bytes and on any thread.
std::string demangle_symbol(std::string_view symbol);

bool is_rust_symbol(std::string_view symbol);

}  // namespace proflens
