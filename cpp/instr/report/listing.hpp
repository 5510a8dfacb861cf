#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "base/bytes/sink.hpp"
#include "instr/report/function_json.hpp"

namespace proflens {

struct Column {
  /// The key of its cell in a row.
  std::string_view id;
  std::string_view label;
  /// How a page shows it: "function", "text", "status", "number", "count" or "share". It hides a
  /// "detail".
  std::string_view type;
};

/// A table whose rows are made when they are asked for. A row can have keys beside its cells.
struct Listing {
  std::vector<Column> columns;
  size_t size = 0;
  std::function<Json(size_t)> row;
};

/// `columns`, the `total` number of rows, and some `rows`.
Json page_json(const Listing& listing, Page page);
/// The same without the columns.
Json head_json(const Listing& listing, size_t rows);
void write_json(const Listing& listing, Sink& out);
/// Text that a spreadsheet would take for a formula gets an apostrophe before it.
void write_csv(const Listing& listing, Sink& out);

}  // namespace proflens
