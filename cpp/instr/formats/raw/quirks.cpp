#include "instr/formats/raw/quirks.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/bytes/zlib.hpp"
#include "instr/formats/raw/program.hpp"
#include "instr/formats/raw/records.hpp"
#include "instr/model/front_end_hash.hpp"

namespace proflens::raw {
namespace {

Part with_later_records(Part part, uint64_t zeros) {
  ByteRange& data = part.ranges[std::to_underlying(Section::Data)];
  const uint64_t stride = part.record_layout().stride;
  // The runtime rounded the section up to whole records, with the zeros in it.
  part.header[NumData] = (data.length - zeros) / stride;
  data = {data.offset + zeros, part.header[NumData] * stride};
  if (part.layout->relative_pointers) {
    part.header[CountersDelta] -= zeros;
    part.header[BitmapDelta] -= zeros;
  }
  part.zeros_before_records = zeros;
  return part;
}

bool begins_with_record(const Part& part) {
  const Records records(part);
  return records.size() > 0 && records[0].name_ref != 0 && is_in_bounds(part, records, records[0]);
}

/// A first record that was wiped leaves its counters behind, where a marker takes only a byte.
bool owns_first_counter(const Part& part) {
  const Records records(part);
  for (size_t index = 0; index < records.size(); ++index) {
    if (records[index].counter_offset < 8) return true;
  }
  return false;
}

/// Since LLVM 12, the upper 32 bits of an IR hash are a checksum of the numbers of selects, value
/// sites and edges, plus a carry from the lower ones. A small function has few such numbers to try.
bool has_ir_checksum(const Record& record) {
  constexpr uint64_t kMostCounters = 6;
  constexpr uint64_t kMostEdges = 24;
  constexpr uint32_t kLargestCarry = 15;
  if (record.counter_count > kMostCounters) return false;
  const auto upper = static_cast<uint32_t>(record.hash >> 28);
  for (uint64_t selects = 0; selects < record.counter_count; ++selects) {
    for (uint64_t edges = 1; edges <= kMostEdges; ++edges) {
      const std::array<uint64_t, 4> shape = {selects, record.site_counts[IndirectCall],
                                             record.site_counts[MemorySize], edges};
      const uint32_t checksum = ~crc32_of(std::bit_cast<std::array<uint8_t, 32>>(shape));
      if (upper - checksum <= kLargestCarry) return true;
    }
  }
  return false;
}

}  // namespace

void skip_zeros_before_records(Part& part) {
  constexpr uint64_t kAlignment = 4;
  const uint64_t zeros = part.cursor(Section::Data).skip_zeros();
  if (zeros < kAlignment || begins_with_record(part)) return;
  const uint64_t stride = part.record_layout().stride;
  for (uint64_t lead = kAlignment; lead <= std::min(zeros, stride); lead += kAlignment) {
    const Part later = with_later_records(part, lead);
    if (begins_with_record(later) && (lead < stride || owns_first_counter(later))) {
      part = later;
      return;
    }
  }
}

void restore_ir_flag(Part& part) {
  constexpr size_t kRecordsTried = 16;
  if (part.has(flags::kIr)) return;
  const Records records(part);
  const size_t tried = std::min(records.size(), kRecordsTried);
  for (size_t index = 0; index < tried; ++index) {
    if (has_top_bits(records[index].hash) || is_row_of_codes(records[index].hash)) return;
  }
  for (size_t index = 0; index < tried && !part.lacked_ir_flag; ++index) {
    part.lacked_ir_flag = has_ir_checksum(records[index]);
  }
  if (part.lacked_ir_flag) part.flags |= flags::kIr;
}

}  // namespace proflens::raw
