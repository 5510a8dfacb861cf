#pragma once

#include <string>
#include <vector>

#include "tests/support/expect.hpp"
#include "tests/support/indexed_builder.hpp"
#include "tests/support/raw_builder.hpp"

// Profiles of some size, for the damage that needs room.
namespace proflens::testing {

/// "f0", "f1" and so on, each with three counters that are not 0 and that `run` changes.
std::vector<Record> numbered_functions(size_t count, uint64_t run = 0);
/// Its names are compressed in blocks of ten.
RawProfile numbered_program(size_t functions, uint64_t run = 0, uint32_t version = 10);
File numbered_indexed(size_t functions, uint32_t version = 13);

/// What a runtime of `version` writes when each function was compiled for its own raw version.
std::string with_mixed_records(uint32_t version, const std::vector<uint32_t>& compiled_for,
                               uint64_t pointer_size = 8);

/// The lines of `dump` for the functions that salvage can name.
std::vector<std::string> salvaged_lines(Examination file);
std::vector<std::string> lines_of(std::string_view bytes);

}  // namespace proflens::testing
