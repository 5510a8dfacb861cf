#pragma once

#include "base/bytes/sink.hpp"
#include "coverage/report/report.hpp"

namespace proflens::coverage::report {

/// For a terminal.
void write_text(const Report& report, Sink& out);
/// For a comment on a review, whose size is limited: long lists are cut, and say so.
void write_markdown(const Report& report, Sink& out);

/// Version 2 warns of a function without a last line, and version 1 takes that line for its name.
enum class LcovVersion { One, Two };

// A report without regions is enough for these two.
void write_lcov(const Report& report, LcovVersion version, const Threads& threads, Sink& out);
void write_cobertura(const Report& report, const Threads& threads, Sink& out);

}  // namespace proflens::coverage::report
