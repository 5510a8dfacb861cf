#pragma once

#include <cstddef>

#include "base/bytes/sink.hpp"
#include "instr/doctor/examination.hpp"
#include "instr/model/profile.hpp"

namespace proflens {

/// A finding for a file that is sound, and has no traces.
std::optional<Diagnostic> why_no_order(const Examination& file);

/// The order file of `llvm-profdata order`, for a linker. The last `test_traces` are held back, to
/// score the order that the others give.
void write_order(const Profile& profile, size_t test_traces, Sink& out);

}  // namespace proflens
