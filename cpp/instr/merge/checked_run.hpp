#pragma once

#include <cstdint>
#include <vector>

#include "instr/formats/raw/walk.hpp"

namespace proflens {

/// How the functions of a run lie against those of the program's first run.
struct Relocation {
  /// How far address space randomisation moved the program.
  uint64_t slide = 0;
  /// The records that did not move by the slide, as those in a shared library do not.
  std::vector<uint32_t> outliers;
};

/// A part that has been checked in full, and not yet added.
struct CheckedRun {
  raw::Part part;
  Relocation relocation;
  raw::RunData data;
};

}  // namespace proflens
