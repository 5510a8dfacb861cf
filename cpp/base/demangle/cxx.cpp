#include <cxxabi.h>

#include <cstdlib>

#include "base/demangle/cxx_expansion.hpp"
#include "base/demangle/limits.hpp"
#include "base/demangle/schemes.hpp"

namespace proflens::demangling {
namespace {

// libstdc++ (native) writes `> >` where libc++abi (wasm) writes `>>`. A search should find both.
void join_closing_brackets(std::string& text) {
  size_t kept = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const bool between =
        text[at] == ' ' && kept > 0 && text[kept - 1] == '>' && text[at + 1] == '>';
    if (!between) text[kept++] = text[at];
  }
  text.resize(kept);
}

}  // namespace

std::optional<Demangled> demangle_cxx(std::string_view symbol) {
  // Without the prefix, __cxa_demangle would read `f` as the type float.
  if (!symbol.starts_with("_Z")) return std::nullopt;
  // The two libraries accept different suffixes and print them differently, so neither sees one.
  const std::string name(symbol.substr(0, symbol.find('.')));
  if (name.size() > kMaxCxxSymbolSize || name.contains('\0')) return std::nullopt;
  if (!cxx_expansion_is_bounded(name)) return std::nullopt;

  char* text = abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr);
  if (text == nullptr) return std::nullopt;
  Demangled result{.text = text, .suffix = symbol.substr(name.size())};
  std::free(text);
  join_closing_brackets(result.text);
  return result;
}

}  // namespace proflens::demangling
