#pragma once

#include "instr/formats/raw/part.hpp"

// Mistakes of real writers that a part's own records prove. Its data section must be in the file.
namespace proflens::raw {

/// GCC pads the marker that a MinGW runtime takes the section's start from, so the records begin
/// some bytes late. This moves the section to where they are.
void skip_zeros_before_records(Part& part);

/// Firmware with a writer of its own may have a constant for the version word. This sets the IR
/// flag if the hashes are those of IR instrumentation.
void restore_ir_flag(Part& part);

}  // namespace proflens::raw
