#pragma once

#include "base/bytes/buffer.hpp"
#include "instr/formats/context.hpp"
#include "instr/model/profile.hpp"

namespace proflens {

/// Chooses a reader by content. After a failure `profile` holds nothing that can be trusted.
Result<> read_profile(Bytes content, ReadContext& context, Profile& profile);

}  // namespace proflens
