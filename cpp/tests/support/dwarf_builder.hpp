#pragma once

#include "tests/support/object_builder.hpp"
#include "tests/support/record.hpp"

namespace proflens::testing {

/// One unit of debug info, as clang writes it for correlation.
struct DebugUnit {
  struct Variable {
    Record function;
    uint64_t address;
  };

  std::vector<Variable> counters;
  uint16_t version = 5;
  size_t offset_size = 4;
  size_t address_size = 8;
  ByteOrder order = ByteOrder::Little;
  /// Not 0 for split DWARF, whose file is "obj/a.dwo" in the folder "/build".
  uint64_t dwo_id = 0;
};

struct DebugSections {
  std::vector<ObjectFile::Section> program;
  /// Empty unless the unit is split.
  std::vector<ObjectFile::Section> dwo;
};

DebugSections debug_sections(const DebugUnit& unit);

}  // namespace proflens::testing
