#pragma once

#include "instr/formats/context.hpp"
#include "instr/model/profile.hpp"

namespace proflens::raw {

Result<> read(Bytes file, const Signature& signature, ReadContext& context, Profile& profile);

/// The flags of a file that was read in full. A part without functions has no say, unless all are.
uint64_t flags_of(const FileInfo& info);

}  // namespace proflens::raw
