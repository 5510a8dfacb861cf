#pragma once

#include <cstdint>
#include <string_view>

#include "instr/model/flags.hpp"

// The words of the text format, for its reader and its writer.
namespace proflens::text {

struct HeaderLine {
  std::string_view line;
  /// The first LLVM release that reads it.
  std::string_view since;
  uint64_t sets;
  uint64_t clears;
  /// What llvm-profdata writes above it.
  std::string_view comment;
};

/// In the order in which they are written.
inline constexpr HeaderLine kHeaderLines[] = {
    {":fe", "3.9", 0, 0},
    {":csir", "9", flags::kIr | flags::kContextSensitive, 0, "# CSIR level Instrumentation Flag\n"},
    {":ir", "3.9", flags::kIr, 0, "# IR level Instrumentation Flag\n"},
    {":entry_first", "12", flags::kEntryFirst, 0, "# Always instrument the function entry block\n"},
    {":not_entry_first", "12", 0, flags::kEntryFirst},
    {":instrument_loop_entries", "20", flags::kLoopEntries, 0,
     "# Always instrument the loop entry blocks\n"},
    {":single_byte_coverage", "18", flags::kByteCoverage, 0, "# Instrument block coverage\n"},
    {":temporal_prof_traces", "17", flags::kTemporal, 0},
};

/// What llvm-profdata writes between a name and its hash.
inline constexpr std::string_view kHashComment = "# Func Hash:";
/// These stand before the parts that a record may lack.
inline constexpr std::string_view kBitmapComment = "# Num Bitmap Bytes:";
inline constexpr std::string_view kValueKindsComment = "# Num Value Kinds:";

/// Stands for a target without a known name.
inline constexpr std::string_view kExternalSymbol = "** External Symbol **";

}  // namespace proflens::text
