#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "instr/formats/raw/program.hpp"

namespace proflens::raw {

/// The two steps of reading a whole part. Between them, the walk checks what it would expand to.
struct PartReader {
  /// Checks its records and names.
  std::function<Result<const Program*>(const Part&)> program_of;
  /// Checks its counters and value data, and says where it ends.
  std::function<Result<uint64_t>(const Part&, const Program&)> read_run;
};

/// Where a further profile would start, after one that ends here.
uint64_t next_part_start(Bytes file, uint64_t end);

/// Goes through the profiles of a raw file: their headers, their binary ids and the gaps between.
Result<> walk_parts(Bytes file, const Signature& signature, ReadContext& context,
                    std::vector<std::string>& binary_ids, const PartReader& reader);

}  // namespace proflens::raw
