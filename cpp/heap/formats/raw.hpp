// The file that a program built with `-fmemory-profile` writes. Several runs can follow each other.
#pragma once

#include <cstdint>

#include "base/bytes/bytes.hpp"
#include "base/diagnostics/findings.hpp"
#include "base/diagnostics/result.hpp"
#include "base/releases.hpp"
#include "heap/model/profile.hpp"

namespace proflens::heap {

inline constexpr uint64_t kRawHeaderBytes = 48;
inline constexpr uint64_t kBuildIdRoom = 32;
/// From this version on, a segment has a build id and says by how much it was moved.
inline constexpr uint32_t kFirstWithBuildIds = 3;
/// From this version on, the counts of a histogram have 16 bits.
inline constexpr uint32_t kFirstWithShortCounts = 5;

struct RawHeader {
  uint32_t version = 0;
  /// In the file. Each begins with the number of its items.
  ByteRange segments;
  ByteRange allocations;
  ByteRange stacks;
};

/// Its ranges may pass the end of a file that is cut short.
Result<RawHeader> read_raw_header(Bytes file, uint64_t start);

/// Also says what is wrong with the file for a consumer, if there is one.
Result<Profile> read_raw(Bytes file, const Release* consumer, Findings& findings);

}  // namespace proflens::heap
