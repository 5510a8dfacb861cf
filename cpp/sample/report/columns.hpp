#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>

namespace proflens::sample {

/// A row of one of llvm-profdata's tables: each cell begins at its column, but after one space at
/// least.
inline std::string row_at(std::span<const size_t> columns, std::span<const std::string> cells,
                          std::string start = "") {
  for (size_t index = 0; index < cells.size(); ++index) {
    if (index > 0) start.resize(std::max(columns[index - 1], start.size() + 1), ' ');
    start += cells[index];
  }
  return start + "\n";
}

}  // namespace proflens::sample
