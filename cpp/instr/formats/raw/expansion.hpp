#pragma once

#include <cstdint>

#include "instr/formats/raw/program.hpp"

namespace proflens::raw {

/// Keeps a small file from decoding to a vast profile. It counts over the whole file, because an
/// allowance for each part would grow with their number.
class Expansion {
 public:
  /// Before the part's names are inflated.
  Result<> admit_names(const Part& part);
  /// Before its counters and value sites get any memory.
  Result<> admit_records(const Part& part, const Program& program);

 private:
  uint64_t name_bytes_ = 0;
  uint64_t claimed_bytes_ = 0;
  uint64_t held_bytes_ = 0;
  uint64_t sites_ = 0;
};

/// What the names of all parts of a file may inflate to.
uint64_t most_name_bytes(uint64_t file_size);

}  // namespace proflens::raw
