#pragma once

#include "tables/listing.hpp"

namespace proflens {

/// Converts only the items on the page.
template <typename Item, typename Convert>
auto rows_of(const std::vector<Item>& items, Page page, Convert convert) {
  const auto row = [&](size_t index) { return convert(items[index]); };
  return Listing<decltype(row(0))>{.size = items.size(), .row = row}.rows(page);
}

}  // namespace proflens
