#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/bytes/md5.hpp"
#include "base/names/arena.hpp"

namespace proflens {

/// An index into a NameTable.
using NameId = uint32_t;
inline constexpr NameId kNoName = UINT32_MAX;

/// Each name once, found by its NameRef. As in a raw profile, the NameRef is a name's identity.
class NameTable {
 public:
  NameId intern(std::string_view name) { return intern(name, name_ref_of(name)); }

  NameId intern(std::string_view name, uint64_t ref) {
    if (entries_.size() == room_) [[unlikely]]
      reserve(2 * room_ + 1);
    Slot& slot = slots_[slot_for(ref)];
    if (slot.id == kNoName) {
      slot = {tag_of(ref), static_cast<NameId>(entries_.size())};
      entries_.push_back({ref, arena_.copy(name)});
    }
    return slot.id;
  }

  /// Gives its text to a name that was known only by its NameRef.
  void spell(NameId id, std::string_view name) { entries_[id].text = arena_.copy(name); }

  NameId find(uint64_t ref) const { return slots_.empty() ? kNoName : slots_[slot_for(ref)].id; }

  /// Empty if no name has this NameRef.
  std::string_view text_of_ref(uint64_t ref) const {
    const NameId id = find(ref);
    return id == kNoName ? std::string_view() : text(id);
  }

  /// Starts to load what `intern` or `find` will need: a large table is mostly out of cache.
  void prefetch(uint64_t ref) const {
    if (!slots_.empty()) __builtin_prefetch(&slots_[home_of(ref)]);
  }
  /// The same for many. wasm cannot prefetch, but there the loads of a tight loop overlap.
  void prefetch_all(std::span<const uint64_t> refs) const;
  void prefetch_entry(NameId id) const { __builtin_prefetch(&entries_[id]); }

  std::string_view text(NameId id) const { return entries_[id].text; }
  uint64_t ref(NameId id) const { return entries_[id].ref; }
  size_t size() const { return entries_.size(); }
  void reserve(size_t names);
  /// A copy that shares the texts.
  NameTable clone() const;

 private:
  struct Entry {
    uint64_t ref;
    std::string_view text;
  };
  struct Slot {
    uint32_t tag = 0;
    NameId id = kNoName;
  };

  static uint32_t tag_of(uint64_t ref) { return static_cast<uint32_t>(ref >> 32); }

  size_t home_of(uint64_t ref) const { return static_cast<size_t>(ref & (slots_.size() - 1)); }

  size_t slot_for(uint64_t ref) const {
    const size_t mask = slots_.size() - 1;
    for (size_t index = home_of(ref);; index = (index + 1) & mask) {
      const Slot& slot = slots_[index];
      if (slot.id == kNoName || (slot.tag == tag_of(ref) && entries_[slot.id].ref == ref)) {
        return index;
      }
    }
  }

  Arena arena_;
  std::vector<Entry> entries_;
  std::vector<Slot> slots_;
  size_t room_ = 0;
};

}  // namespace proflens
