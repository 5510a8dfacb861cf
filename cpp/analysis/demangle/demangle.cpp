#include "analysis/demangle/demangle.hpp"

#include <cxxabi.h>

#include <cstdlib>

namespace proflens {

SymbolName split_file_prefix(std::string_view name) {
  const size_t at = name.find_last_of(";:");
  if (at == std::string_view::npos) return {.file = {}, .symbol = name};
  return {.file = name.substr(0, at), .symbol = name.substr(at + 1)};
}

std::string demangle_symbol(std::string_view symbol) {
  std::string name(symbol);
  if (!symbol.starts_with("_Z") || symbol.size() > 1024) return name;
  if (char* text = abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr)) {
    name = text;
    std::free(text);
  }
  return name;
}

}  // namespace proflens
