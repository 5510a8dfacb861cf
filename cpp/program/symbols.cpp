#include "program/symbols.hpp"

#include <algorithm>

#include "base/bytes/cursor.hpp"
#include "program/extent.hpp"

namespace proflens::program {
namespace {

const Section* find_section(const Image& image, std::string_view name) {
  const auto found = std::ranges::find(image.sections, name, &Section::name);
  return found == image.sections.end() ? nullptr : &*found;
}

}  // namespace

Result<std::vector<Symbol>> function_symbols(const Image& image, ByteSource& file) {
  const bool is_stripped = find_section(image, ".symtab") == nullptr;
  const Section* const table = find_section(image, is_stripped ? ".dynsym" : ".symtab");
  const Section* const strings = find_section(image, is_stripped ? ".dynstr" : ".strtab");
  std::vector<Symbol> symbols;
  if (image.format != "ELF" || image.is_apart || table == nullptr || strings == nullptr)
    return symbols;
  const Bytes entries = TRY(file.read(table->range));
  const std::string_view names = as_text(TRY(file.read(strings->range)));

  constexpr uint8_t kFunction = 2;
  const bool is_wide = image.pointer_size == 8;
  for (Cursor cursor(entries, {0, entries.size()}, image.order); cursor.has(is_wide ? 24 : 16);) {
    const auto name = cursor.read<uint32_t>();
    // The kind and the section stand before the address in a wide entry, and last in a narrow one.
    uint8_t kind = is_wide ? cursor.take(4)[0] : 0;
    Symbol symbol{.address = read_word(cursor, is_wide), .size = read_word(cursor, is_wide)};
    if (!is_wide) kind = cursor.take(4)[0];
    if ((kind & 0xf) != kFunction || symbol.size == 0 || name >= names.size()) continue;
    symbol.name = names.substr(name, names.find('\0', name) - name);
    symbols.push_back(symbol);
  }
  return symbols;
}

}  // namespace proflens::program
