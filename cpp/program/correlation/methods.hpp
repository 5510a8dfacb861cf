#pragma once

#include "program/correlation/record_table.hpp"
#include "program/dwarf/sections.hpp"

// The two places in which a compiler leaves the records. Each adds none if the program has none.
namespace proflens::program {

/// `-profile-correlate=binary`: in sections that are not loaded.
Result<> add_from_sections(const Image& image, ByteSource& file, const raw::Part& run,
                           RecordTable& table);

/// `-profile-correlate=debug-info`: as notes on the variables that are the counters.
Result<> add_from_debug_info(const Image& image, ByteSource& file, dwarf::Unzstd unzstd,
                             RecordTable& table);

}  // namespace proflens::program
