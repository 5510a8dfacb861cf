#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "base/names/arena.hpp"

namespace proflens {

/// The name of a row as it is stored: perhaps mangled, and perhaps after the name of its file.
using NameOfRow = std::function<std::string_view(uint32_t row)>;
using RowNumbers = std::vector<uint32_t>;

/// Sorts and searches rows of which it knows only the names. Ties stay in the order of the rows, in
/// either direction.
class NamedRows {
 public:
  NamedRows(size_t size, NameOfRow name_of) : size_(size), name_of_(std::move(name_of)) {}

  RowNumbers in_order(bool descending) const;
  /// By the demangled name, in lower case.
  RowNumbers by_name(bool descending);
  RowNumbers by_weight(const std::function<uint64_t(uint32_t)>& weight_of, bool descending) const;
  /// Keeps the rows whose stored or demangled name holds the text, in either case.
  void keep_matches(std::string_view search, RowNumbers& rows);

 private:
  void demangle_all();

  size_t size_;
  NameOfRow name_of_;
  /// In lower case and without a file prefix. Filled when first needed.
  std::vector<std::string_view> demangled_;
  /// The same, followed by the stored name.
  std::vector<std::string_view> searched_;
  Arena arena_;
};

}  // namespace proflens
