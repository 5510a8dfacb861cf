#pragma once

#include <algorithm>
#include <cstdint>

#include "instr/formats/raw/part.hpp"
#include "instr/model/profile.hpp"

namespace proflens::raw {

/// A function's record. Its offsets count from the start of their sections, and are unchecked.
struct Record {
  uint64_t name_ref;
  uint64_t hash;
  int64_t counter_offset;
  int64_t bitmap_offset;
  /// With the slots of a timestamp, if the profile has those.
  uint32_t counter_count;
  uint32_t bitmap_size;
  SiteCounts site_counts;
};

/// Decodes the records of a part. If they are its own, its data section must be in the file.
class Records {
 public:
  explicit Records(const Part& part) : Records(part, part.record_sections()) {}

  size_t size() const { return size_; }
  ByteRange range_of(size_t index) const {
    return {offset_ + uint64_t{index} * layout_.stride, layout_.stride};
  }
  const RecordLayout& layout() const { return layout_; }
  bool has_relative_pointers() const { return relative_; }
  /// How many of a record's counters hold its timestamp.
  uint32_t timestamp_slots() const { return timestamp_slots_; }

  [[gnu::always_inline]] Record operator[](size_t index) const {
    return decode(index * uint64_t{layout_.stride});
  }

  /// The record that starts this many bytes into the section.
  [[gnu::always_inline]] Record decode(uint64_t position) const {
    const uint8_t* const at = data_ + position;
    Record record{
        .name_ref = load<uint64_t>(at + RecordLayout::kNameRef, order_),
        .hash = load<uint64_t>(at + RecordLayout::kFuncHash, order_),
        .counter_offset = locate(at + RecordLayout::kCounterPtr, counters_delta_, position),
        .counter_count = load<uint32_t>(at + layout_.num_counters, order_),
    };
    for (size_t kind = 0; kind < kValueKinds.size(); ++kind) {
      if (kind >= value_kinds_) break;
      record.site_counts[kind] = load<uint16_t>(at + layout_.num_value_sites + 2 * kind, order_);
    }
    if (layout_.num_bitmap_bytes != 0) {
      record.bitmap_size = load<uint32_t>(at + layout_.num_bitmap_bytes, order_);
      // Without a bitmap the pointer is junk.
      if (record.bitmap_size != 0) {
        record.bitmap_offset = locate(at + layout_.bitmap_ptr, bitmap_delta_, position);
      }
    }
    return record;
  }

  /// Where the function was loaded, or 0 if its address is never taken.
  uint64_t address_of(size_t index) const {
    return pointer(data_ + index * layout_.stride + layout_.function_pointer);
  }

 private:
  Records(const Part& part, const RecordSections& sections);

  uint64_t pointer(const uint8_t* at) const {
    return wide_ ? load<uint64_t>(at, order_) : load<uint32_t>(at, order_);
  }

  int64_t locate(const uint8_t* field, uint64_t delta, uint64_t position) const {
    const uint64_t target = pointer(field);
    const uint64_t offset = target - delta + (relative_ ? position : 0);
    // 64-bit Windows stores relative pointers as 32 bits, and extends them with zeros.
    const bool wraps_at_32_bits = !wide_ || (relative_ && (target | delta) >> 32 == 0);
    return wraps_at_32_bits ? static_cast<int32_t>(offset) : static_cast<int64_t>(offset);
  }

  size_t count_adjoining() const;

  const uint8_t* data_;
  uint64_t offset_;
  size_t size_;
  RecordLayout layout_;
  uint64_t counters_delta_;
  uint64_t bitmap_delta_;
  size_t value_kinds_;
  uint32_t timestamp_slots_;
  ByteOrder order_;
  bool wide_;
  bool relative_;
};

}  // namespace proflens::raw
