#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "formats/raw/program.hpp"

namespace proflens::raw {

struct PartEnd {
  uint64_t offset;
  const Program* program;
};

/// Checks the records, names and value data of a whole part, and says where it ends.
using PartReader = std::function<Result<PartEnd>(const Part&)>;

/// Where a further profile would start, after one that ends here.
uint64_t next_part_start(Bytes file, uint64_t end);

/// Goes through the profiles of a raw file: their headers, their binary ids and the gaps between.
Result<> walk_parts(Bytes file, const Signature& signature, ReadContext& context,
                    std::vector<std::string>& binary_ids, const PartReader& read_part);

}  // namespace proflens::raw
