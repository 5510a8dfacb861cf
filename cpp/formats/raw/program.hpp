#pragma once

#include <cstdint>
#include <vector>

#include "formats/name_reader.hpp"
#include "formats/raw/records.hpp"

namespace proflens::raw {

struct SiteOwner {
  uint32_t record;
  SiteCounts site_counts;
};

/// What all runs of one program share: its checked records, joined to their names.
struct Program {
  /// One for each record.
  std::vector<NameId> names;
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
};

/// Fails unless the record's counters and bitmap lie in their sections.
/// `range` is where the record stands, and `index` its number.
Result<> check_record(const Part& part, const Records& records, const Record& record, size_t index,
                      ByteRange range);

/// Reads the names of a whole part, and checks every record against them and its sections.
Result<Program> read_program(const Part& part, NameReader& names);

}  // namespace proflens::raw
