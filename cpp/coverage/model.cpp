#include "coverage/model.hpp"

namespace proflens::coverage {
namespace {

/// How many items lie in earlier file ids. A binary search without branches, which would be
/// mispredicted half the time.
template <typename Item>
size_t count_before(std::span<const Item> items, FileId id) {
  if (items.empty() || items.front().file_id >= id) return 0;
  size_t last = 0;
  for (size_t size = items.size(); size > 1; size -= size / 2)
    last += items[last + size / 2].file_id < id ? size / 2 : 0;
  return last + 1;
}

template <typename Item>
std::span<const Item> items_in(std::span<const Item> items, FileId id) {
  items = items.subspan(count_before(items, id));
  return items.first(count_before(items, id + 1));
}

}  // namespace

std::span<const Region> Function::regions_in(FileId id) const { return items_in(regions, id); }

std::span<const Branch> Function::branches_in(FileId id) const { return items_in(branches, id); }

Position Function::start() const {
  const size_t first = count_before(regions, main_file_id);
  return first < regions.size() && regions[first].file_id == main_file_id ? regions[first].start
                                                                          : Position();
}

}  // namespace proflens::coverage
