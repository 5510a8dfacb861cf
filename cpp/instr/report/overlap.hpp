#pragma once

#include "base/bytes/sink.hpp"
#include "instr/compare/overlap.hpp"
#include "instr/doctor/examination.hpp"

namespace proflens {

/// What llvm-profdata 22 prints, with names escaped for a terminal. Both files must have profiles.
void write_overlap(const Examination& base, const Examination& test, const OverlapOptions& options,
                   Sink& out);

}  // namespace proflens
