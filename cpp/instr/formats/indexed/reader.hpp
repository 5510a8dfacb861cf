#pragma once

#include "instr/formats/context.hpp"
#include "instr/model/profile.hpp"

namespace proflens::indexed {

/// Functions come in the order of the hash table, as llvm-profdata lists them.
Result<> read(Bytes file, const Signature& signature, ReadContext& context, Profile& profile);

}  // namespace proflens::indexed
