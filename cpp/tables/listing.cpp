#include "tables/listing.hpp"

#include "base/diagnostics/wording.hpp"
#include "base/json/writer.hpp"

namespace proflens {
namespace {

void write_text_cell(std::string_view text, Sink& out) {
  const size_t start = text.find_first_not_of(" \t\r\n");
  const bool is_formula = start != text.npos && std::string_view("=+-@").contains(text[start]);
  out << (is_formula ? "\"'" : "\"");
  for (size_t quote = text.find('"'); quote != text.npos; quote = text.find('"')) {
    out << text.substr(0, quote + 1) << "\"";
    text.remove_prefix(quote + 1);
  }
  out << text << "\"";
}

void write_cell(const Cell& cell, Sink& out) {
  if (const auto* const text = std::get_if<std::string>(&cell)) {
    write_text_cell(*text, out);
  } else if (const auto* const hash = std::get_if<Hex>(&cell)) {
    write_text_cell(hex_word(hash->value), out);
  } else if (const auto* const count = std::get_if<Count>(&cell)) {
    out << count->value;
  } else if (!std::holds_alternative<std::nullptr_t>(cell)) {
    json::Writer(out).write(cell);
  }
}

}  // namespace

void write_json(const Listing<Cells>& listing, Sink& out) {
  out << "[";
  for (size_t index = 0; index < listing.size; ++index)
    json::Writer(out << (index > 0 ? ",\n" : "\n")).write(listing.row(index));
  out << "\n]\n";
}

void write_csv(const Listing<Cells>& listing, Sink& out) {
  const auto end_cell = [&](const Column& column) {
    out << (&column == &listing.columns.back() ? "\n" : ",");
  };
  for (const Column& column : listing.columns) {
    write_text_cell(column.label, out);
    end_cell(column);
  }
  for (size_t index = 0; index < listing.size; ++index) {
    const Cells row = listing.row(index);
    for (const Column& column : listing.columns) {
      const auto cell = std::ranges::find(row, column.id, &Cells::value_type::first);
      if (cell != row.end()) write_cell(cell->second, out);
      end_cell(column);
    }
  }
}

}  // namespace proflens
