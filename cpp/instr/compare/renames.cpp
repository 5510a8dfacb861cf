#include "instr/compare/renames.hpp"

#include <algorithm>

#include "base/demangle/demangle.hpp"
#include "base/names/symbol_name.hpp"

namespace proflens {
namespace {

std::string_view without_suffix(std::string_view symbol) {
  return symbol.substr(0, std::min(symbol.find(".llvm."), symbol.find(".__uniq.")));
}

}  // namespace

std::string build_independent_name(std::string_view name) {
  const auto [file, suffixed] = split_file_prefix(name);
  const std::string_view symbol = without_suffix(suffixed);
  // The prefix of a Rust symbol names a codegen unit, which has a hash in it too.
  if (is_rust_symbol(symbol)) return demangle_symbol(symbol);
  return std::string(file.substr(file.find_last_of("/\\") + 1)) + ";" + std::string(symbol);
}

std::string folder_order(std::string_view name) {
  const std::string_view file = split_file_prefix(name).file;
  if (!file.contains('/') && !file.contains('\\')) return "";
  std::string order(file.rbegin(), file.rend());
  std::ranges::replace(order, '\\', '/');
  return order;
}

bool differ_by_separator(std::string_view one, std::string_view other) {
  const SymbolName a = split_file_prefix(one);
  const SymbolName b = split_file_prefix(other);
  return a.file == b.file && a.symbol == b.symbol;
}

std::string_view difference_between(std::string_view one, std::string_view other) {
  const SymbolName a = split_file_prefix(one);
  const SymbolName b = split_file_prefix(other);
  if (without_suffix(a.symbol) != without_suffix(b.symbol)) return "Rust symbol hash";
  if (a.file != b.file) return "path prefix";
  return a.symbol != b.symbol ? "suffix" : "separator";
}

}  // namespace proflens
