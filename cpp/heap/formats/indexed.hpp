// The MemProf section of an indexed profile. Its offsets count from the start of the file.
#pragma once

#include <cstdint>
#include <string>

#include "base/bytes/bytes.hpp"
#include "base/diagnostics/result.hpp"
#include "heap/model/profile.hpp"

namespace proflens::heap {

/// A function's hash, a line offset, a column and whether it is inlined.
inline constexpr uint64_t kFrameBytes = 17;

Result<Profile> read_indexed(Bytes file, ByteRange section);

/// In the profile's version, for a section that begins at `offset`. The profile must have nothing
/// that this version cannot hold.
std::string write_indexed(const Profile& profile, uint64_t offset);

}  // namespace proflens::heap
