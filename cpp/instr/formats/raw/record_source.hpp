#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "base/bytes/bytes.hpp"
#include "base/diagnostics/result.hpp"

namespace proflens::raw {

struct Part;

/// The records and names that say whose counters a raw profile holds. They are usually sections of
/// the profile itself; with correlation they stay in the program.
struct RecordSections {
  /// The bytes in which both ranges lie.
  Bytes file;
  /// Records, in the layout and byte order of the raw profile.
  ByteRange data;
  /// Blocks of names.
  ByteRange names;
  /// What a record's pointer is if it points to the start of the counters, and of the bitmap.
  uint64_t counters_delta = 0;
  uint64_t bitmap_delta = 0;
  /// Whether pointers count from their record. The deltas are then those of the first record.
  bool relative_pointers = false;
  /// With correlation, the bytes that no record describes, from the start of the counters.
  std::span<const ByteRange> undescribed;
};

/// Supplies the records and names of raw profiles that hold only counters.
class RecordSource {
 public:
  virtual ~RecordSource() = default;

  /// The sections for the program that wrote this part, or why there are none; null if it knows
  /// nothing of that program. They are checked like a file's own, and must last as long as the
  /// source: a merge knows a further run of the program by their address. Threads may ask side by
  /// side.
  virtual Result<const RecordSections*> records_for(
      const Part& part, std::span<const std::string> binary_ids) const = 0;
};

}  // namespace proflens::raw
