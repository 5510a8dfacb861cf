#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "instr/formats/name_reader.hpp"
#include "instr/formats/raw/records.hpp"

namespace proflens::raw {

struct SiteOwner {
  uint32_t record;
  SiteCounts site_counts;
};

/// What all runs of one program share: its checked records, joined to their names.
struct Program {
  /// One for each record.
  std::vector<NameId> names;
  /// The first record of each translation unit, as far as the blocks of names tell those apart.
  std::vector<uint32_t> unit_starts;
  /// The records that have a block in the value data, in its order.
  std::vector<SiteOwner> site_owners;
  std::vector<NameId> vtable_names;
  /// The section can have more, such as those of functions that the linker dropped.
  uint64_t owned_counters = 0;
  uint64_t owned_bitmap_bytes = 0;
  uint64_t site_count = 0;
  /// Whether each record's counters start on a counter of the section. On Windows they need not.
  bool has_aligned_counters = true;
  bool has_early_relative_pointers = false;

  bool has_bitmaps() const { return owned_bitmap_bytes > 0; }
  size_t unit_of(size_t record) const {
    return std::ranges::upper_bound(unit_starts, record) - unit_starts.begin() - 1;
  }
  /// One unit's part of a list that has an item for each record.
  template <typename Item>
  std::span<const Item> of_unit(std::span<const Item> items, size_t unit) const {
    const size_t end = unit + 1 < unit_starts.size() ? unit_starts[unit + 1] : items.size();
    return items.subspan(unit_starts[unit], end - unit_starts[unit]);
  }
};

/// Whether the record has counters, and they and its bitmap lie in their sections.
bool is_in_bounds(const Part& part, const Records& records, const Record& record);

/// The same with a diagnostic.
/// `range` is where the record stands, and `index` its number.
Result<> check_record(const Part& part, const Records& records, const Record& record, size_t index,
                      ByteRange range);

/// Reads the names of a whole part, and checks every record against them and its sections.
Result<Program> read_program(const Part& part, NameReader& names);

}  // namespace proflens::raw
