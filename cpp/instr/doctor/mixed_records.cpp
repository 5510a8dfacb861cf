#include "instr/doctor/mixed_records.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace proflens {
namespace {

using raw::Layout;

/// Decodes a part's records as if they had one layout.
struct Decoder {
  const Layout* layout;
  raw::Records records;
};

/// The header's own first, then the newest layout of each other generation.
std::vector<Decoder> decoders_for(const raw::Part& part) {
  std::vector<Decoder> decoders{{part.layout, raw::Records(part)}};
  for (const Layout& layout : std::views::reverse(raw::kLayouts)) {
    const auto is_alike = [&](const Decoder& known) {
      return have_alike_records(*known.layout, layout);
    };
    if (layout.version == raw::kTransitionalVersion || std::ranges::any_of(decoders, is_alike)) {
      continue;
    }
    raw::Part foreign = part;
    foreign.layout = &layout;
    // The delta is of no use for the other kind of pointer; `place_in_gaps` finds the right one.
    if (layout.relative_pointers != part.layout->relative_pointers) {
      foreign.header[raw::CountersDelta] = 0;
    }
    decoders.push_back({&layout, raw::Records(foreign)});
  }
  return decoders;
}

class Walk {
 public:
  Walk(const raw::Part& part, const NameTable& names)
      : part_(part),
        names_(names),
        data_(part.range(Section::Data)),
        decoders_(decoders_for(part)) {}

  /// The runtime rounds the section up to whole records of its own, so its end is of no record.
  bool is_at_end(uint64_t position) const {
    return data_.length - position < part_.record_layout().stride && !has_name_at(position);
  }

  bool has_name_at(uint64_t position) const {
    if (position + 8 > data_.length) return false;
    const auto name_ref = load<uint64_t>(&part_.file[static_cast<size_t>(data_.offset + position)],
                                         part_.signature.order);
    return names_.find(name_ref) != kNoName;
  }

  /// Only the right size leads to the next name, and only the right fields to counters in bounds.
  std::optional<PlacedRecord> record_at(uint64_t position) const {
    for (const Decoder& decoder : decoders_) {
      const uint64_t end = position + decoder.records.layout().stride;
      if (end > data_.length || (!has_name_at(end) && !is_at_end(end))) continue;
      const PlacedRecord placed{decoder.records.decode(position),
                                {data_.offset + position, end - position},
                                decoder.layout};
      const uint32_t counters = placed.record.counter_count;
      if (counters == 0 || counters > part_.header[raw::NumCounters]) continue;
      if (!has_usual_pointers(placed) || is_in_bounds(placed)) return placed;
    }
    return std::nullopt;
  }

  /// Records with the other kind of pointer own the counters that the rest leave free.
  bool place_in_gaps(std::vector<PlacedRecord>& records) const {
    std::vector<ByteRange> taken;
    std::vector<PlacedRecord*> others;
    for (PlacedRecord& placed : records) {
      has_usual_pointers(placed) ? taken.push_back(counters_of(placed)) : others.push_back(&placed);
    }
    if (others.empty()) return true;
    const auto offset_of = [](const PlacedRecord* placed) { return placed->record.counter_offset; };
    const auto lowest = static_cast<uint64_t>(offset_of(std::ranges::min(others, {}, offset_of)));
    const uint64_t first_gap = end_of_tiling(taken);
    for (PlacedRecord* const placed : others) {
      placed->record.counter_offset =
          static_cast<int64_t>(counters_of(*placed).offset - lowest + first_gap);
      if (!is_in_bounds(*placed)) return false;
      taken.push_back(counters_of(*placed));
    }
    return end_of_tiling(taken) == part_.range(Section::Counters).length;
  }

  /// One damaged field can make one record pass for another generation's. It must have another
  /// size, and be followed by a name or fill the last gap among the counters.
  bool proves_layout(const PlacedRecord& placed, std::span<const PlacedRecord> records) const {
    if (placed.range.length == part_.record_layout().stride) return false;
    if (&placed != &records.back()) return true;
    std::vector<ByteRange> taken;
    for (const PlacedRecord& each : records) taken.push_back(counters_of(each));
    return end_of_tiling(taken) == part_.range(Section::Counters).length;
  }

 private:
  bool has_usual_pointers(const PlacedRecord& placed) const {
    return placed.layout->relative_pointers == part_.layout->relative_pointers;
  }

  ByteRange counters_of(const PlacedRecord& placed) const {
    return {static_cast<uint64_t>(placed.record.counter_offset),
            placed.record.counter_count * part_.counter_size()};
  }

  bool is_in_bounds(const PlacedRecord& placed) const {
    return placed.record.counter_offset >= 0 &&
           counters_of(placed).end() <= part_.range(Section::Counters).length;
  }

  /// How far the ranges cover the section from its start.
  static uint64_t end_of_tiling(std::vector<ByteRange>& ranges) {
    std::ranges::sort(ranges, {}, &ByteRange::offset);
    uint64_t end = 0;
    for (const ByteRange range : ranges) {
      if (range.offset <= end) end = std::max(end, range.end());
    }
    return end;
  }

  const raw::Part& part_;
  const NameTable& names_;
  ByteRange data_;
  std::vector<Decoder> decoders_;
};

/// Whether the records, read as the header says, fill the counters in order, but for one shift.
bool has_only_wrong_delta(const raw::Part& part) {
  const std::vector<PlacedRecord> records = place_records(part);
  uint64_t filled = 0;
  for (const PlacedRecord& placed : records) {
    const auto first = static_cast<uint64_t>(records.front().record.counter_offset);
    if (static_cast<uint64_t>(placed.record.counter_offset) - first != filled) return false;
    filled += placed.record.counter_count * part.counter_size();
  }
  return filled == part.range(Section::Counters).length;
}

}  // namespace

bool have_alike_records(const Layout& one, const Layout& other) {
  return one.record64.stride == other.record64.stride &&
         one.relative_pointers == other.relative_pointers;
}

std::vector<PlacedRecord> place_records(const raw::Part& part) {
  const raw::Records records(part);
  std::vector<PlacedRecord> placed;
  placed.reserve(records.size());
  for (size_t index = 0; index < records.size(); ++index) {
    placed.push_back({records[index], records.range_of(index), part.layout});
  }
  return placed;
}

std::vector<PlacedRecord> walk_mixed_records(const raw::Part& part, const NameTable& names) {
  if (!part.check_whole()) return {};
  const Walk walk(part, names);
  std::vector<PlacedRecord> records;
  for (uint64_t position = 0; !walk.is_at_end(position); position += records.back().range.length) {
    const auto placed = walk.has_name_at(position) ? walk.record_at(position) : std::nullopt;
    if (!placed) return {};
    records.push_back(*placed);
  }
  const auto is_foreign = [&](const PlacedRecord& placed) { return placed.layout != part.layout; };
  const auto foreign = std::ranges::count_if(records, is_foreign);
  if (foreign == 0 || has_only_wrong_delta(part) || !walk.place_in_gaps(records)) return {};
  if (foreign == 1 && !walk.proves_layout(*std::ranges::find_if(records, is_foreign), records))
    return {};
  return records;
}

}  // namespace proflens
