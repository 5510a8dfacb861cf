#include "instr/report/listing.hpp"

#include <algorithm>
#include <utility>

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

}  // namespace

Json page_json(const Listing& listing, Page page) {
  Json json{{"total", listing.size}, {"rows", Json::array()}, {"columns", Json::array()}};
  for (size_t index = page.first; index < listing.size && index - page.first < page.count;
       ++index) {
    json["rows"].push_back(listing.row(index));
  }
  for (const auto& [id, label, type] : listing.columns) {
    json["columns"].push_back({{"id", id}, {"label", label}, {"type", type}});
  }
  return json;
}

Json head_json(const Listing& listing, size_t rows) {
  Json json = page_json(listing, {0, rows});
  json.erase("columns");
  return json;
}

void write_json(const Listing& listing, Sink& out) {
  out << "[";
  for (size_t index = 0; index < listing.size; ++index) {
    out << (index > 0 ? ",\n" : "\n") << to_text(listing.row(index));
  }
  out << "\n]\n";
}

void write_csv(const Listing& listing, Sink& out) {
  const auto end_cell = [&](const Column& column) {
    out << (&column == &listing.columns.back() ? "\n" : ",");
  };
  for (const Column& column : listing.columns) {
    write_text_cell(column.label, out);
    end_cell(column);
  }
  for (size_t index = 0; index < listing.size; ++index) {
    Json row = listing.row(index);
    for (const Column& column : listing.columns) {
      const Json& cell = row[column.id];
      if (!cell.is_string()) {
        if (!cell.is_null()) out << to_text(cell);
      } else if (column.type == "count") {
        out << cell.get_ref<const std::string&>();
      } else {
        write_text_cell(cell.get_ref<const std::string&>(), out);
      }
      end_cell(column);
    }
  }
}

}  // namespace proflens
