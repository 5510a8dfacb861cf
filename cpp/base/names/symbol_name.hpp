#pragma once

#include <string>
#include <string_view>

namespace proflens {

/// A profile's name for a function, taken apart. Both views point into that name.
struct SymbolName {
  /// Empty unless the symbol is local to one file.
  std::string_view file;
  std::string_view symbol;
};

/// Splits `file;name`, or the `file:name` of front-end profiles and of LLVM before 18.
SymbolName split_file_prefix(std::string_view name);

/// A stored name, demangled and with its file after it.
std::string function_label(std::string_view name);

}  // namespace proflens
