#pragma once

#include <optional>

#include "instr/doctor/examination.hpp"

namespace proflens {

/// Whether every llvm-profdata stops at a raw file that proflens has read.
bool has_refused_layout(const Examination& file, Bytes content);

/// Why the llvm-profdata of this release stops at a file that proflens has read, and whose version
/// it knows. `content` is the file without any gzip.
std::optional<Diagnostic> refusal_by(const Release& consumer, const Examination& file,
                                     Bytes content);

}  // namespace proflens
