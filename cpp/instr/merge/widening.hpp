#pragma once

#include "instr/merge/record_store.hpp"

namespace proflens {

/// Adds a record that has no bitmap, or no sites of a kind, to its namesakes that have them. Flags
/// such as -fcoverage-mcdc add those without changing what the counters mean.
void add_records_that_lack_parts(RecordStore& store);

}  // namespace proflens
