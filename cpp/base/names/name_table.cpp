#include "base/names/name_table.hpp"

#include <algorithm>
#include <bit>

namespace proflens {

void NameTable::prefetch_all(std::span<const uint64_t> refs) const {
  if (slots_.empty()) return;
  for (const uint64_t ref : refs) {
#ifdef __wasm__
    [[maybe_unused]] const NameId loaded =
        static_cast<const volatile NameId&>(slots_[home_of(ref)].id);
#else
    prefetch(ref);
#endif
  }
}

NameTable NameTable::clone() const {
  NameTable copy;
  copy.arena_ = arena_.share();
  copy.entries_ = entries_;
  copy.slots_ = slots_;
  copy.room_ = room_;
  return copy;
}

void NameTable::reserve(size_t names) {
  if (names <= room_) return;
  slots_.assign(std::bit_ceil(std::max<size_t>(64, names + names / 2)), Slot{});
  room_ = slots_.size() / 3 * 2;
  entries_.reserve(room_);
  constexpr NameId kLookAhead = 16;
  for (NameId id = 0; id < entries_.size(); ++id) {
    if (id + kLookAhead < entries_.size()) prefetch(ref(id + kLookAhead));
    slots_[slot_for(ref(id))] = {tag_of(ref(id)), id};
  }
}

}  // namespace proflens
