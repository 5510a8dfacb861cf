#pragma once

#include <cstdint>
#include <vector>

#include "instr/formats/raw/program.hpp"
#include "instr/formats/value_block.hpp"

namespace proflens::raw {

struct ValueData {
  /// One for each site owner of the program, or none if the data was never written.
  std::vector<ValueBlock> blocks;
  /// Where the part ends.
  uint64_t end = 0;
};

/// Walks and checks a part's value data, whose size is stored nowhere.
/// After a failure, `data` holds the blocks before the fault.
Result<> read_value_data(const Part& part, const Program& program, const NameTable& names,
                         Findings& findings, ValueData& data);

}  // namespace proflens::raw
