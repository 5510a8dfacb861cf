#pragma once

#include <vector>

#include "base/names/name_table.hpp"
#include "instr/formats/raw/records.hpp"

namespace proflens {

/// A record at its true place, decoded by the layout that it really has.
struct PlacedRecord {
  raw::Record record;
  ByteRange range;
  const raw::Layout* layout;
};

/// The records as the header declares them. The data section must be in the file.
std::vector<PlacedRecord> place_records(const raw::Part& part);

/// Walks a data section whose records come from compilers of several generations. Gives nothing
/// unless some have another layout than the header's, and all have names and counters in bounds.
std::vector<PlacedRecord> walk_mixed_records(const raw::Part& part, const NameTable& names);

/// Whether a runtime of one version can take records of the other for its own.
bool have_alike_records(const raw::Layout& one, const raw::Layout& other);

}  // namespace proflens
