#include "instr/merge/widening.hpp"

#include <optional>
#include <utility>

namespace proflens {
namespace {

/// The shape that holds both, unless both have a part and its sizes differ.
std::optional<Shape> common_shape(Shape shape, const Shape& other) {
  const auto fill = [](uint32_t& size, uint32_t other_size) {
    if (size == 0) size = other_size;
    return other_size == 0 || size == other_size;
  };
  bool fits = fill(shape.bitmap_size, other.bitmap_size);
  for (const ValueKind kind : kValueKinds) fits &= fill(shape.sites[kind], other.sites[kind]);
  return fits ? std::optional(shape) : std::nullopt;
}

/// Gathers around the record with the most counts, so that one wide record is made and no more.
void widen(const RecordStore& store, std::vector<RecordId>& alike, WiderShapes& wider) {
  const Profile& sums = store.sums();
  const auto shape = [&](RecordId record) { return shape_of(sums, sums.functions[record]); };
  store.rank(alike);
  Shape common = shape(alike.front());
  std::vector<RecordId> fitting;
  for (const RecordId record : alike) {
    const auto with_record = common_shape(common, shape(record));
    if (!with_record) continue;
    common = *with_record;
    fitting.push_back(record);
  }
  for (const RecordId record : fitting) {
    if (shape(record) != common) wider.emplace(record, common);
  }
}

}  // namespace

void add_records_that_lack_parts(RecordStore& store) {
  WiderShapes wider;
  for (const auto& [name, records] : store.contested_names()) {
    std::map<std::tuple<uint64_t, uint32_t, bool>, std::vector<RecordId>> by_counters;
    for (const RecordId record : records) {
      const Function& function = store.sums().functions[record];
      by_counters[{function.hash, function.counter_count, store.sums().is_pseudo(function)}]
          .push_back(record);
    }
    for (auto& [counters, alike] : by_counters) widen(store, alike, wider);
  }
  if (wider.empty()) return;
  const RecordStore narrow = std::exchange(store, {});
  store.absorb(narrow, {}, wider);
}

}  // namespace proflens
