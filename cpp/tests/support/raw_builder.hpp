#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/record.hpp"

namespace proflens::testing {

struct VTableRecord {
  std::string name;
  uint64_t address;
  uint32_t size;
};

/// One raw profile, as a runtime would write it. What the version cannot hold is left out.
struct RawProfile {
  uint32_t version = 10;
  uint64_t pointer_size = 8;
  ByteOrder order = ByteOrder::Little;
  uint64_t flags = 0;
  std::vector<Record> records;
  std::vector<std::string> binary_ids;
  std::vector<VTableRecord> vtables;
  bool compress_names = false;
  /// The bytes of the names section, in place of one block with the records' names.
  std::optional<std::string> names_section;

  /// Version 4 only: LLVM 3.9 and 4 know indirect calls alone.
  bool one_value_kind = false;
  /// LLVM 13 does not pad binary ids, and 14 to 16 do not pad coverage bytes.
  bool unpadded = false;
  /// Version 7 only: the pointers of version 8.
  bool early_relative_pointers = false;
  /// Zero-extended 32-bit relative pointers, and sections that start after a marker.
  bool windows = false;
  /// Continuous mode on Apple's systems pads sections to pages of this size.
  uint64_t page_size = 0;
  /// Continuous mode writes none.
  bool value_data = true;
  /// Correlation leaves only the counters in the file.
  bool correlated = false;
};

/// Shares no table with the reader. Marks these places:
/// - header fields, by LLVM's names: "Magic", "Version", "NumData", "NamesSize";
/// - sections without their padding, as diagnostics name them: "header", "data", "value-data";
/// - for each record "NAME.record", "NAME.counters", its fields, as in "NAME.CounterPtr", and what
///   put_value_block marks.
File build(const RawProfile& profile);

}  // namespace proflens::testing
