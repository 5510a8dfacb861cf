#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "instr/byte_map/formats.hpp"
#include "instr/doctor/mixed_records.hpp"
#include "instr/doctor/name_recovery.hpp"
#include "instr/doctor/reading.hpp"
#include "instr/formats/value_block.hpp"

namespace proflens {
namespace {

using namespace raw;
using Style = FieldList::Style;

struct OwnedBlock {
  ByteRange range;
  uint64_t name_ref;
};

/// Decodes the sections of one part. What takes a pass over the file waits until it is needed.
class PartDecoder {
 public:
  explicit PartDecoder(const Part& part)
      : part_(part), present_(part.clipped_to_file()), order_(part.signature.order) {}

  /// The value data has no stored size, and a faulty block is taken to run to the next header.
  ByteRange walk_value_data() {
    const Bytes file = part_.file;
    Cursor cursor(file, clipped({part_.value_data_start, UINT64_MAX}, file.size()), order_);
    const Records records(present_);
    for (size_t index = 0; index < records.size() && !cursor.at_end(); ++index) {
      const Record record = records[index];
      if (record.site_counts == SiteCounts{}) continue;
      const uint64_t start = cursor.offset();
      const bool is_whole = ValueBlock::read(cursor, Section::ValueData).has_value();
      blocks_.push_back({{start, (is_whole ? cursor.offset() : find_magic(file, start)) - start},
                         record.name_ref});
      if (!is_whole) break;
    }
    const uint64_t start = part_.value_data_start;
    return {start, blocks_.empty() ? 0 : blocks_.back().range.end() - start};
  }

  void decode(Section section, FieldList& fields) {
    switch (section) {
      case Section::Header: return decode_header(fields);
      case Section::BinaryIds:
        return decode_binary_ids(
            fields, present_.cursor(section),
            has_padded_ids(id_padding_of(part_.version()), part_.range(section).length));
      case Section::Data: return decode_records(fields);
      case Section::Counters: return decode_counters(fields);
      case Section::Bitmap: return decode_array(fields, section, 1, "bitmap byte", Style::Hex);
      case Section::UniformCounters:
        return decode_array(fields, section, 8, "uniform counter", Style::Decimal);
      case Section::VTables: return decode_vtables(fields);
      case Section::ValueData: return decode_value_data(fields);
      default: return decode_name_blocks(fields, present_.cursor(section));
    }
  }

 private:
  void prepare() {
    if (std::exchange(is_prepared_, true)) return;
    recover_names(present_.bytes(Section::Names), names_);
    recover_names(present_.bytes(Section::VTableNames), names_);
    records_ = walk_mixed_records(part_, names_);
    if (records_.empty()) records_ = place_records(present_);
    std::vector<std::pair<int64_t, uint32_t>> offsets;
    offsets.reserve(records_.size());
    for (const PlacedRecord& placed : records_)
      offsets.emplace_back(placed.record.counter_offset, offsets.size());
    std::ranges::sort(offsets);
    by_counters_.reserve(offsets.size());
    for (const auto& [offset, index] : offsets) by_counters_.push_back(index);
  }

  void decode_header(FieldList& fields) const {
    decode_preamble(fields, part_.file, part_.start());
    for (size_t index = 0; index < raw::kFields.size(); ++index) {
      if (raw::kFields[index].since > part_.version()) continue;
      const std::string_view name = raw::kFields[index].name;
      fields.add_number(part_.range(static_cast<raw::Field>(index)), std::string(name), order_,
                        name.ends_with("Delta") ? Style::Hex : Style::Decimal);
    }
  }

  void decode_records(FieldList& fields) {
    prepare();
    const auto end_of = [](const PlacedRecord& placed) { return placed.range.end(); };
    for (auto next = std::ranges::upper_bound(records_, fields.window().offset, {}, end_of);
         next != records_.end() && next->range.overlaps(fields.window()); ++next) {
      fields.begin(fmt::format("record {}", next - records_.begin()),
                   names_.text_of_ref(next->record.name_ref));
      decode_record(fields, *next);
    }
  }

  void decode_record(FieldList& fields, const PlacedRecord& placed) const {
    const uint64_t pointer = part_.signature.pointer_size();
    const RecordLayout& layout = pointer == 8 ? placed.layout->record64 : placed.layout->record32;
    const auto add = [&](uint64_t offset, uint64_t size, std::string name, Style style) {
      if (offset == 0 && name != "NameRef") return;
      fields.add_number({placed.range.offset + offset, size}, std::move(name), order_, style);
    };
    const Style relative = placed.layout->relative_pointers ? Style::Signed : Style::Hex;
    add(RecordLayout::kNameRef, 8, "NameRef", Style::Hex);
    add(RecordLayout::kFuncHash, 8, "FuncHash", Style::Hex);
    add(RecordLayout::kCounterPtr, pointer, "CounterPtr", relative);
    add(layout.uniform_counter_ptr, pointer, "UniformCounterPtr", relative);
    add(layout.bitmap_ptr, pointer, "BitmapPtr", relative);
    add(layout.function_pointer, pointer, "FunctionPointer", Style::Hex);
    add(layout.values, pointer, "Values", Style::Hex);
    add(layout.num_counters, 4, "NumCounters", Style::Decimal);
    for (uint64_t kind = 0; kind < placed.layout->most_value_kinds; ++kind) {
      add(layout.num_value_sites + 2 * kind, 2, fmt::format("NumValueSites[{}]", kind),
          Style::Decimal);
    }
    add(layout.num_bitmap_bytes, 4, "NumBitmapBytes", Style::Decimal);
  }

  void decode_counters(FieldList& fields) {
    prepare();
    const ByteRange section = part_.range(Section::Counters);
    const uint64_t size = part_.counter_size();
    const uint32_t timestamp_slots = Records(present_).timestamp_slots();
    const auto offset_of = [&](uint32_t index) { return records_[index].record.counter_offset; };
    // Counters go by their records, since on Windows they need not line up with the section.
    const auto position =
        static_cast<int64_t>(std::max(fields.window().offset, section.offset) - section.offset);
    auto next = std::ranges::upper_bound(by_counters_, position, {}, offset_of);
    if (next != by_counters_.begin()) --next;
    for (int64_t previous = -1; next != by_counters_.end(); ++next) {
      const Record& record = records_[*next].record;
      if (record.counter_offset < 0 ||
          std::exchange(previous, record.counter_offset) == record.counter_offset)
        continue;
      const ByteRange own = clipped({section.offset + static_cast<uint64_t>(record.counter_offset),
                                     record.counter_count * size},
                                    section.end());
      if (own.offset >= std::min(section.end(), fields.window().end())) return;
      fields.begin(fmt::format("record {}", *next), names_.text_of_ref(record.name_ref));
      if (timestamp_slots > 0) fields.add_number({own.offset, 8}, "timestamp", order_);
      fields.for_each_element(own, size, [&](uint64_t slot, ByteRange range) {
        if (slot >= timestamp_slots)
          fields.add_number(range, fmt::format("counter {}", slot - timestamp_slots), order_);
      });
    }
  }

  void decode_array(FieldList& fields, Section section, uint64_t stride, std::string_view name,
                    Style style) const {
    fields.for_each_element(part_.range(section), stride, [&](uint64_t index, ByteRange range) {
      fields.add_number(range, fmt::format("{} {}", name, index), order_, style);
    });
  }

  void decode_vtables(FieldList& fields) {
    prepare();
    const uint32_t pointer = part_.signature.pointer_size();
    fields.for_each_element(
        present_.range(Section::VTables), vtable_stride(pointer),
        [&](uint64_t index, ByteRange range) {
          if (range.end() > part_.file.size()) return;
          fields.begin(fmt::format("vtable {}", index),
                       names_.text_of_ref(load<uint64_t>(slice(part_.file, range).data(), order_)));
          fields.add_number({range.offset, 8}, "VTableNameHash", order_, Style::Hex);
          fields.add_number({range.offset + 8, pointer}, "VTablePointer", order_, Style::Hex);
          fields.add_number({range.offset + 8 + pointer, 4}, "VTableSize", order_);
        });
  }

  void decode_value_data(FieldList& fields) {
    prepare();
    for (const OwnedBlock& block : blocks_) {
      if (!block.range.overlaps(fields.window())) continue;
      fields.begin("value block", names_.text_of_ref(block.name_ref));
      decode_value_block(fields, Cursor(part_.file, block.range, order_),
                         [](uint64_t address) { return fmt::format("{:#x}", address); });
    }
  }

  Part part_;
  Part present_;
  ByteOrder order_;
  std::vector<OwnedBlock> blocks_;
  bool is_prepared_ = false;
  NameTable names_;
  std::vector<PlacedRecord> records_;
  std::vector<uint32_t> by_counters_;
};

}  // namespace

void map_raw_part(ByteMap& map, const Part& part, uint64_t number) {
  const auto decoder = std::make_shared<PartDecoder>(part);
  const auto add = [&](Section section, ByteRange range) {
    map.add(name_of(section), range, number,
            [decoder, section](FieldList& fields) { decoder->decode(section, fields); });
  };
  for (const Section section : kSizedSections) add(section, part.range(section));
  // This adds the last padding even where no value data follows.
  add(Section::ValueData, decoder->walk_value_data());
}

}  // namespace proflens
