#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "instr/formats/raw/records.hpp"
#include "instr/model/section.hpp"

namespace proflens::raw {

/// A coverage byte starts as 0xff and is cleared when its block runs.
constexpr uint64_t count_of_coverage_byte(uint8_t byte) { return byte == 0 ? 1 : 0; }

/// Reads the counters and bitmaps of checked records.
class Counters {
 public:
  Counters(const Part& part, const Records& records)
      : counters_(part.file.data() + part.range(Section::Counters).offset),
        bitmaps_(part.file.data() + part.range(Section::Bitmap).offset),
        timestamp_slots_(records.timestamp_slots()),
        order_(part.signature.order),
        bytes_(part.has(flags::kByteCoverage)) {}

  uint32_t count_of(const Record& record) const { return record.counter_count - timestamp_slots_; }

  uint64_t get(const Record& record, uint32_t index) const {
    const uint8_t* const first = counters_ + record.counter_offset;
    const size_t slot = size_t{index} + timestamp_slots_;
    return bytes_ ? count_of_coverage_byte(first[slot]) : load<uint64_t>(first + 8 * slot, order_);
  }

  /// Within the section, and without a timestamp.
  ByteRange range_of(const Record& record) const {
    const uint64_t size = bytes_ ? 1 : 8;
    return {record.counter_offset + size * timestamp_slots_, size * count_of(record)};
  }

  void append(ByteRange range, std::vector<uint64_t>& counts) const {
    const uint8_t* const from = counters_ + range.offset;
    const auto count = static_cast<size_t>(bytes_ ? range.length : range.length / 8);
    counts.resize(counts.size() + count);
    const std::span<uint64_t> into = std::span(counts).last(count);
    if (!bytes_ && order_ == ByteOrder::Little) {
      std::copy_n(from, into.size_bytes(), reinterpret_cast<uint8_t*>(into.data()));
      return;
    }
    for (size_t i = 0; i < count; ++i)
      into[i] = bytes_ ? count_of_coverage_byte(from[i]) : load<uint64_t>(from + 8 * i, order_);
  }

  /// When the function was first called, if it was and the profile records that.
  std::optional<uint64_t> timestamp_of(const Record& record) const {
    if (timestamp_slots_ == 0) return std::nullopt;
    const auto timestamp = load<uint64_t>(counters_ + record.counter_offset, order_);
    return timestamp == 0 || timestamp == UINT64_MAX ? std::nullopt : std::optional(timestamp);
  }

  Bytes bitmap_of(const Record& record) const {
    return {bitmaps_ + record.bitmap_offset, record.bitmap_size};
  }

 private:
  const uint8_t* counters_;
  const uint8_t* bitmaps_;
  uint32_t timestamp_slots_;
  ByteOrder order_;
  bool bytes_;
};

/// Gathers the one temporal trace of a raw file from the timestamps of all its parts.
class TraceBuilder {
 public:
  void add(const Counters& counters, const Record& record) {
    if (const auto timestamp = counters.timestamp_of(record)) {
      calls_.emplace_back(*timestamp, record.name_ref);
    }
  }

  std::optional<TemporalTrace> finish() {
    if (calls_.empty()) return std::nullopt;
    std::ranges::sort(calls_);
    TemporalTrace trace;
    for (const auto& call : calls_) trace.name_refs.push_back(call.second);
    return trace;
  }

 private:
  std::vector<std::pair<uint64_t, uint64_t>> calls_;
};

}  // namespace proflens::raw
