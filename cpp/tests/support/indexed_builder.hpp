#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tests/support/record.hpp"

namespace proflens::testing {

/// What the version cannot hold is left out. Traces and MemProf data need their flags.
struct IndexedProfile {
  uint32_t version = 13;
  uint64_t flags = 0;
  /// With one bucket they keep this order, except that records of one name come together.
  std::vector<Record> records;
  uint64_t buckets = 1;
  std::vector<std::string> binary_ids;
  std::vector<std::string> vtable_names;
  std::vector<TemporalTrace> traces;
  uint64_t trace_stream_size = 0;
  uint64_t memprof_version = 3;
  uint64_t memprof_size = 64;
  /// Written as they stand, whatever the records hold.
  Summary summary;
  Summary context_sensitive_summary;
};

/// Shares no table with the reader. Marks these places:
/// - header, summary and table fields, by LLVM's names: "HashOffset", "NumCutoffEntries",
///   "NumBuckets"; the first slot of the table, as "bucket";
/// - "header", "summary", "records", "hash-table", "trailing", and in the last "memprof",
///   "binary-ids", "vtable-names" and "traces", with "BinaryIdsSize", "NumTraces", "TraceLength";
/// - for each name "NAME.NameRef", "NAME.KeyLength", "NAME.DataLength" and "NAME.name"; for its
///   first record "NAME.NumCounters", "NAME.NumBitmapBytes", "NAME.NumUniformityBytes" and what
///   put_value_block marks.
File build(const IndexedProfile& profile);

}  // namespace proflens::testing
