#pragma once

#include <string_view>

#include "base/bytes/bytes.hpp"
#include "coverage/report/report.hpp"

// What must hold for the coverage of any program, and for any stored report.
namespace proflens::fuzz {

/// Measures the program with one profile, which may be empty. Then it writes the result in each
/// format, and browses it.
void measure_and_write(std::string_view program, Bytes profile);

/// Each format can be written, and the JSON reads back with the same totals.
void require_writable(const coverage::report::Report& report);

}  // namespace proflens::fuzz
