#include "instr/merge/widening.hpp"

#include <utility>

namespace proflens {
namespace {

Shape with_largest_parts(Shape shape, const Shape& other) {
  shape.bitmap_size = std::max(shape.bitmap_size, other.bitmap_size);
  for (const ValueKind kind : kValueKinds)
    shape.sites[kind] = std::max(shape.sites[kind], other.sites[kind]);
  return shape;
}

Shape with_missing_parts(Shape shape, const Shape& largest) {
  if (shape.bitmap_size == 0) shape.bitmap_size = largest.bitmap_size;
  for (const ValueKind kind : kValueKinds) {
    if (shape.sites[kind] == 0) shape.sites[kind] = largest.sites[kind];
  }
  return shape;
}

}  // namespace

void add_records_that_lack_parts(RecordStore& store) {
  const Profile& sums = store.sums();
  WiderShapes wider;
  for (const auto& [name, records] : store.contested_names()) {
    std::map<std::tuple<uint64_t, uint32_t, bool>, Shape> largest;
    const auto largest_for = [&](const Function& function) -> Shape& {
      return largest[{function.hash, function.counter_count, sums.is_pseudo(function)}];
    };
    for (const RecordId record : records) {
      const Function& function = sums.functions[record];
      largest_for(function) = with_largest_parts(largest_for(function), shape_of(sums, function));
    }
    for (const RecordId record : records) {
      const Function& function = sums.functions[record];
      const Shape shape = shape_of(sums, function);
      const Shape filled = with_missing_parts(shape, largest_for(function));
      if (filled != shape) wider.emplace(record, filled);
    }
  }
  if (wider.empty()) return;
  const RecordStore narrow = std::exchange(store, {});
  store.absorb(narrow, {}, wider);
}

}  // namespace proflens
