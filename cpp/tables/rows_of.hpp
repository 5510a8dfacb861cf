#pragma once

#include "tables/listing.hpp"

namespace proflens {

/// Converts only the items on the page.
template <typename Item, typename Convert>
auto rows_of(const std::vector<Item>& items, Page page, Convert convert) {
  Rows<std::invoke_result_t<Convert, const Item&>> rows{items.size()};
  for (auto [next, end] = page.within(items.size()); next < end; ++next)
    rows.rows.push_back(convert(items[next]));
  return rows;
}

}  // namespace proflens
