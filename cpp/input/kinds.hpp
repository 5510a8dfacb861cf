#pragma once

#include <optional>
#include <string_view>

#include "base/bytes/buffer.hpp"
#include "base/diagnostics/diagnostic.hpp"
#include "base/diagnostics/result.hpp"

// What a file is, by its content and before anything reads it.
namespace proflens {

enum class Kind { InstrProfile, Program, Archive, SampleProfile, HeapProfile, Other };

/// A file with no known mark counts as an instrumentation profile, since damage can take a
/// profile's mark away. Only the profile's doctor can tell.
Kind kind_of(Bytes content);

enum class ProgramFormat { Elf, MachO, Universal, Pe, Coff, BigCoff, Wasm, Library, ThinLibrary };

/// The format of compiled code that proflens reads, from a file's first `kProgramMarkBytes`.
std::optional<ProgramFormat> program_format_of(Bytes start);
inline constexpr uint64_t kProgramMarkBytes = 32;

/// What the file is instead, unless it counts as an instrumentation profile.
std::optional<Diagnostic> why_not_a_profile(Bytes content);

/// "zip", "tar", "tar.gz" or "zstd" for a file that a host may unpack, from its first few
/// kilobytes. Nothing for any other.
std::string_view container_of(Bytes start);

/// The file itself or, if it is a gzip stream, what is inside. That then lives in `scratch`.
Result<Bytes> unwrap(Bytes file, Buffer& scratch);

/// The start itself or, if it is that of a gzip stream, up to `size` bytes of what is inside.
Bytes inflated_start(Bytes start, uint64_t size, Buffer& scratch);

}  // namespace proflens
