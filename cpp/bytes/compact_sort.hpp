#pragma once

#include <algorithm>
#include <functional>

namespace proflens {

/// For lists that are short or seldom sorted. A heap takes a fraction of the code of `std::sort`,
/// and a first visit to the site has a budget.
template <typename Less = std::ranges::less, typename Projection = std::identity>
void compact_sort(auto& items, Less less = {}, Projection projection = {}) {
  std::ranges::make_heap(items, less, projection);
  std::ranges::sort_heap(items, less, projection);
}

}  // namespace proflens
