#include <optional>
#include <utility>

#include "base/diagnostics/limits.hpp"
#include "instr/doctor/mixed_records.hpp"
#include "instr/doctor/name_recovery.hpp"
#include "instr/doctor/reading.hpp"
#include "instr/doctor/salvage/formats.hpp"
#include "instr/formats/binary_ids.hpp"
#include "instr/formats/raw/append.hpp"
#include "instr/formats/raw/counter_scan.hpp"
#include "instr/formats/raw/expansion.hpp"
#include "instr/formats/raw/program.hpp"

namespace proflens {
namespace {

using namespace raw;

/// For the whole file: an allowance for each part would grow with their number.
struct Budget {
  uint64_t name_bytes;
  /// Counters, bitmap bytes and value sites.
  uint64_t entries = limits::kExpansionAllowance;
};

bool spend(uint64_t& budget, uint64_t cost) {
  if (cost > budget) return false;
  budget -= cost;
  return true;
}

class PartSalvage {
 public:
  PartSalvage(const Trusted& file, const Part& part, Salvage& salvage, TraceBuilder& trace,
              Budget& budget)
      : file_(file),
        part_(part),
        present_(part.clipped_to_file()),
        records_(present_),
        counters_(present_, records_),
        salvage_(salvage),
        profile_(salvage.profile),
        trace_(trace),
        values_(file.bytes, clipped({part.value_data_start, UINT64_MAX}, file.bytes.size()),
                part.signature.order),
        budget_(budget) {
    budget_.entries += limits::kExpansion * (values_.offset() - part_.start());
  }

  /// Returns an offset at or before the end of the part.
  uint64_t run() {
    const bool is_in_place = read_names();
    std::vector<PlacedRecord> records = walk_mixed_records(part_, profile_.names);
    const uint64_t declared = records.empty() ? part_.header[NumData] : records.size();
    // A runtime that misjudges its records writes no usable value data.
    if (records.empty()) {
      records = place_records(present_);
      if (part_.check_whole() && file_.covers(part_.range(Section::Data)) &&
          file_.covers(part_.range(Section::VTables))) {
        appender_.emplace(part_);
      }
    }
    const size_t before = profile_.functions.size();
    // Bytes that were added or removed move the names, and the counters with them.
    if (is_in_place) {
      for (const PlacedRecord& placed : records) add(placed);
    }
    salvage_.lost += declared - (profile_.functions.size() - before);
    if (profile_.functions.size() > before) {
      profile_.flags |= part_.flags;
      read_binary_ids();
    }
    return values_.offset();
  }

 private:
  /// Returns false if the names are seen to lie elsewhere than the header says.
  bool read_names() {
    NameReader reader(profile_.names);
    const Cursor vtables = present_.cursor(Section::VTableNames);
    if (spend(budget_.name_bytes, plain_size_of_blocks(vtables)) &&
        reader.read(vtables, Section::VTableNames)) {
      profile_.vtable_names.insert(profile_.vtable_names.end(), reader.names().begin(),
                                   reader.names().end());
    }
    const NameBounds bounds =
        recover_names(present_.bytes(Section::Names), profile_.names, budget_.name_bytes);
    const ByteRange declared = part_.range(Section::Names);
    return bounds.at_start || (bounds.at_end && declared.end() <= file_.bytes.size()) ||
           !file_.covers({declared.offset, 1});
  }

  void read_binary_ids() {
    std::vector<std::string> ids;
    if (file_.covers(part_.range(Section::BinaryIds)) &&
        proflens::read_binary_ids(part_.cursor(Section::BinaryIds), Section::BinaryIds,
                                  IdPadding::Optional, ids)) {
      profile_.binary_ids.insert(profile_.binary_ids.end(), ids.begin(), ids.end());
    }
  }

  ByteRange within(Section section, int64_t offset, uint64_t length) const {
    return {part_.range(section).offset + static_cast<uint64_t>(offset), length};
  }

  /// Without the names to show that nothing has moved, an impossible count may be where it did.
  uint64_t end_of_steady_counters() const {
    const ByteRange names = part_.range(Section::Names);
    Cursor counters = present_.cursor(Section::Counters);
    if (part_.counter_size() == 1 || part_.has(flags::kTemporal) ||
        file_.covers({names.offset, std::min<uint64_t>(names.length, 16)}))
      return UINT64_MAX;
    while (counters.has(8)) {
      if (counters.read<uint64_t>() > kLargestPlausibleCount)
        return counters.offset() - std::min<uint64_t>(16, counters.offset());
    }
    return UINT64_MAX;
  }

  bool has_whole_counters(const Record& record) const {
    const ByteRange range = within(Section::Counters, record.counter_offset,
                                   record.counter_count * part_.counter_size());
    if (!file_.covers(range) || range.end() > steady_end_) return false;
    for (uint32_t i = 0; i < counters_.count_of(record); ++i) {
      if (counters_.get(record, i) > kLargestPlausibleCount) return false;
    }
    return true;
  }

  /// Blocks have no names: after the first doubt, none can be matched to its function.
  std::optional<ValueBlock> take_values(const Record& record) {
    if (!appender_ || record.site_counts == SiteCounts{}) return std::nullopt;
    Cursor cursor = values_;
    const auto block = ValueBlock::read(cursor, Section::ValueData);
    if (!block || block->site_counts() != record.site_counts ||
        !file_.covers(values_.next(cursor.offset() - values_.offset()))) {
      appender_.reset();
      return std::nullopt;
    }
    values_ = cursor;
    return *block;
  }

  /// A small file must not decode to a vast profile.
  bool can_afford(const Record& record) {
    // Records do not share sites, so there can be only one for each byte.
    const uint64_t sites = limits::kExpansion * total_of(record.site_counts);
    return spend(budget_.entries, record.counter_count + uint64_t{record.bitmap_size} + sites);
  }

  void add(const PlacedRecord& placed) {
    Record record = placed.record;
    // The runtime of an earlier release writes no bitmaps, and one of another cannot place them.
    const bool lacks_bitmap_section = placed.layout != part_.layout && record.bitmap_size > 0 &&
                                      !check_record(part_, records_, record, 0, placed.range);
    const uint32_t bitmap_size = record.bitmap_size;
    if (lacks_bitmap_section) {
      record.bitmap_size = 0;
      record.bitmap_offset = 0;
    }
    const auto values = take_values(record);
    if (!file_.covers(placed.range) || !check_record(part_, records_, record, 0, placed.range) ||
        !can_afford(placed.record) || !has_whole_counters(record)) {
      return;
    }
    // An unknown bitmap stays, without bits, so that the function can be merged with other runs.
    const bool has_bitmap =
        bitmap_size == 0 ||
        (!lacks_bitmap_section &&
         file_.covers(within(Section::Bitmap, record.bitmap_offset, bitmap_size)));
    const std::vector<uint8_t> blank(has_bitmap ? 0 : bitmap_size);
    const Function& function =
        append_function(part_, counters_, record, kNoName,
                        has_bitmap ? counters_.bitmap_of(record) : Bytes(blank), profile_);
    if (values) appender_->append(*values, function, profile_);
    trace_.add(counters_, record);
    const bool is_complete = has_bitmap && (values || record.site_counts == SiteCounts{});
    salvage_.unnamed.push_back({profile_.functions.size() - 1, record.name_ref, !is_complete});
  }

  const Trusted& file_;
  const Part& part_;
  Part present_;
  Records records_;
  Counters counters_;
  Salvage& salvage_;
  Profile& profile_;
  TraceBuilder& trace_;
  Cursor values_;
  std::optional<ValueAppender> appender_;
  uint64_t steady_end_ = end_of_steady_counters();
  Budget& budget_;
};

}  // namespace

void salvage_raw(const Trusted& file, uint64_t start, Salvage& salvage) {
  TraceBuilder trace;
  Budget budget{most_name_bytes(file.bytes.size())};
  while (start < file.bytes.size()) {
    uint64_t end = start + 1;
    if (const auto part = part_at(file.bytes, start);
        part && file.covers(part->range(Section::Header))) {
      end = PartSalvage(file, *part, salvage, trace, budget).run();
    } else {
      salvage.may_have_lost_more = true;
    }
    start = find_magic(file.bytes, end);
  }
  salvage.take_names_from(salvage.profile.names);
  if (auto calls = trace.finish()) {
    salvage.profile.traces.push_back(*std::move(calls));
    ++salvage.profile.trace_stream_size;
  }
}

}  // namespace proflens
