#pragma once

#include <cstdint>

// docs/limits.md states each of these.
namespace proflens::limits {

inline constexpr uint64_t kGibibyte = uint64_t{1} << 30;

/// One input of a wasm build, which has 4 GiB for the file and its profile together.
inline constexpr uint64_t kWasmFileBytes = 2 * kGibibyte;
inline constexpr uint64_t kGunzippedBytes = 2 * kGibibyte;
inline constexpr uint64_t kInflatedNameBytes = kGibibyte;
inline constexpr uint64_t kFilesInDrop = 100'000;
inline constexpr uint64_t kArchiveNesting = 2;
inline constexpr uint64_t kUnpackedArchiveBytes = 4 * kGibibyte;
/// What is read of a program to list its sections.
inline constexpr uint64_t kProgramTableBytes = uint64_t{256} << 20;
inline constexpr uint64_t kProgramSections = 1'000'000;
/// What one compressed section may inflate to.
inline constexpr uint64_t kInflatedSectionBytes = 2 * kGibibyte;
/// The last line that a region may name.
inline constexpr uint64_t kSourceLines = 10'000'000;
/// The sum of the last lines of all files in a report.
inline constexpr uint64_t kLinesInReport = 200'000'000;
/// The source files of one translation unit, and the bytes of their paths.
inline constexpr uint64_t kFilesOfUnit = 1'000'000;
inline constexpr uint64_t kFileNameBytes = uint64_t{256} << 20;
/// Of one decision: its executed test vectors that are false, times those that are true, times its
/// conditions.
inline constexpr uint64_t kTestVectorPairs = uint64_t{1} << 30;
/// Callees inside one another in a sample profile, and the callers in one of its contexts.
inline constexpr uint64_t kInlineDepth = 1000;
/// What all compressed sections of a sample profile may inflate to.
inline constexpr uint64_t kInflatedSampleBytes = kGibibyte;
/// Of one call stack in a heap profile.
inline constexpr uint64_t kStackFrames = 10'000;

inline constexpr uint64_t kLinkPayloadBytes = uint64_t{1} << 20;
inline constexpr uint64_t kDiagnosticsPerCode = 100;
/// How many times its own bytes a raw file may declare, beyond an allowance for small files.
inline constexpr uint64_t kExpansion = 8;
inline constexpr uint64_t kExpansionAllowance = uint64_t{1} << 20;

}  // namespace proflens::limits
