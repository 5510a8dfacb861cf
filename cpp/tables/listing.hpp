#pragma once

#include <algorithm>
#include <concepts>
#include <functional>
#include <span>
#include <variant>
#include <vector>

#include "base/bytes/numbers.hpp"
#include "base/bytes/sink.hpp"
#include "base/json/declaration.hpp"

namespace proflens {

/// A part of a list that may be too long to send whole.
struct Page {
  uint64_t first = 0;
  uint64_t count = UINT64_MAX;
  JSON_FIELDS(Range, first, count)
  JSON_REQUIRED(first, count)

  /// Where it begins and ends in a list of this size.
  std::pair<size_t, size_t> within(size_t size) const {
    const uint64_t begin = std::min<uint64_t>(first, size);
    return {static_cast<size_t>(begin), static_cast<size_t>(begin + std::min(count, size - begin))};
  }
  template <typename T>
  std::span<const T> of(std::span<const T> all) const {
    const auto [begin, end] = within(all.size());
    return all.subspan(begin, end - begin);
  }
};

/// How a page shows a column. It hides a detail.
enum class ColumnType { Function, Text, Status, Number, Count, Share, Detail };
inline constexpr std::string_view kColumnTypeIds[] = {"function", "text",  "status", "number",
                                                      "count",    "share", "detail"};
constexpr json::Ids json_ids(ColumnType) { return {"ColumnType", kColumnTypeIds}; }

struct Column {
  /// The field of a row that is its cell.
  std::string_view id;
  std::string_view label;
  ColumnType type{};
  JSON_FIELDS(Column, id, label, type)
};

template <typename Row>
struct Rows {
  /// How many there are in all.
  uint64_t total = 0;
  std::vector<Row> rows;
  JSON_INLINE_FIELDS(total, rows)
};

/// A table whose rows are made when they are asked for. A row can have fields beside its cells.
template <typename Row>
struct Listing {
  std::vector<Column> columns;
  size_t size = 0;
  std::function<Row(size_t)> row;

  Rows<Row> rows(Page page = {}) const {
    Rows<Row> some{size};
    for (auto [index, end] = page.within(size); index < end; ++index)
      some.rows.push_back(row(index));
    return some;
  }
};

using Cell = std::variant<std::nullptr_t, bool, uint64_t, double, Count, Hex, std::string>;
/// A row of whichever table, for what treats them all alike: a page's grid, and an export.
using Cells = json::Dictionary<Cell>;

template <typename T>
void add_cells(std::string_view name, const T& value, Cells& cells) {
  if constexpr (json::Declared<T>) {
    json::for_each_field(value, [&](auto inner, auto& field) { add_cells(inner, field, cells); });
  } else if constexpr (json::kIsA<T, json::Spliced>) {
    add_cells(name, value.fields, cells);
  } else if constexpr (json::kIsA<T, json::Omittable>) {
    if (value) add_cells(name, *value, cells);
  } else if constexpr (json::kIsA<T, std::optional>) {
    value ? add_cells(name, *value, cells) : add_cells(name, nullptr, cells);
  } else if constexpr (json::HasIds<T>) {
    add_cells(name, json::id_of(value), cells);
  } else if constexpr (std::same_as<T, std::string_view>) {
    cells.emplace_back(name, std::string(value));
  } else {
    cells.emplace_back(name, value);
  }
}

template <typename Row>
Listing<Cells> as_cells(Listing<Row> listing) {
  return {std::move(listing.columns), listing.size, [row = std::move(listing.row)](size_t index) {
            Cells cells;
            add_cells("", row(index), cells);
            return cells;
          }};
}

/// A list with one row to a line.
void write_json(const Listing<Cells>& listing, Sink& out);
/// Text that a spreadsheet would take for a formula gets an apostrophe before it.
void write_csv(const Listing<Cells>& listing, Sink& out);

}  // namespace proflens
