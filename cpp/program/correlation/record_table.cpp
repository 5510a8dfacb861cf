#include "program/correlation/record_table.hpp"

#include <algorithm>
#include <utility>

namespace proflens::program {

ByteRange copied_by_runs(const Image& image, std::string_view purpose) {
  // On Windows the runtime finds a section by a byte that it puts at each end.
  const uint64_t mark = image.format == "PE" ? 1 : 0;
  for (const Section& section : image.sections) {
    if (section.loaded_size > 2 * mark && purpose_of(section.name) == purpose)
      return {section.address + mark, section.loaded_size - 2 * mark};
  }
  return {};
}

RecordTable::RecordTable(const Image& image, const raw::Part& run)
    : counters_(copied_by_runs(image, kCounters)),
      bitmaps_address_(copied_by_runs(image, kBitmaps).offset),
      layout_(run.record_layout()),
      order_(run.signature.order),
      pointer_size_(image.pointer_size),
      counter_size_(run.counter_size()) {}

bool RecordTable::lacks(uint64_t counters_address) const {
  const uint64_t offset = counters_address - counters_.offset;
  return offset < counters_.length && !lengths_.contains(offset);
}

void RecordTable::add(const FunctionRecord& record) {
  const uint64_t offset = record.counters_address - counters_.offset;
  lengths_.emplace(offset, record.counter_count * counter_size_);
  owned_bytes_ += record.counter_count * counter_size_;

  const size_t start = bytes_.size();
  bytes_.resize(start + layout_.stride);
  const auto put = [&](size_t field, size_t size, uint64_t value) {
    for (size_t byte = 0; byte < size; ++byte, value >>= 8)
      bytes_[start + field + (order_ == ByteOrder::Little ? byte : size - 1 - byte)] =
          static_cast<char>(value);
  };
  // Value sites stay at none: without records, the runtime writes no values.
  put(raw::RecordLayout::kNameRef, 8, record.name_ref);
  put(raw::RecordLayout::kFuncHash, 8, record.hash);
  put(raw::RecordLayout::kCounterPtr, pointer_size_, offset);
  put(layout_.num_counters, 4, record.counter_count);
  if (record.bitmap_size == 0) return;
  put(layout_.bitmap_ptr, pointer_size_, record.bitmap_address - bitmaps_address_);
  put(layout_.num_bitmap_bytes, 4, record.bitmap_size);
}

void RecordTable::find_undescribed() {
  auto described = lengths_.values();
  std::ranges::sort(described);
  described.emplace_back(counters_.length, 0);
  uint64_t end = 0;
  for (const auto& [offset, length] : described) {
    if (offset > end) undescribed_.push_back({end, offset - end});
    end = std::max(end, saturating_add(offset, length));
  }
}

const raw::RecordSections* RecordTable::finish() {
  find_undescribed();
  const ByteRange data{0, bytes_.size()};
  const ByteRange names{data.end(), names_.size()};
  bytes_ += std::exchange(names_, {});
  sections_ = {.file = as_bytes(bytes_), .data = data, .names = names, .undescribed = undescribed_};
  return &sections_;
}

}  // namespace proflens::program
