#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "base/bytes/sink.hpp"
#include "base/bytes/threads.hpp"
#include "instr/formats/indexed/layout.hpp"
#include "instr/model/profile.hpp"

namespace proflens::indexed {

/// Gives the bytes of the MemProf section, which begins at this offset.
using MemProfWriter = std::function<std::string(uint64_t offset)>;

/// Writes from front to back, so `out` may be a pipe. A name's records must be adjacent, no site
/// may have more than 255 values, and the profile must have nothing that the version cannot hold.
void write(const Profile& profile, uint32_t version, Sink& out, const Threads& threads = kOneThread,
           const MemProfWriter& memprof = {});

}  // namespace proflens::indexed
