#pragma once

#include "base/bytes/buffer.hpp"
#include "instr/formats/context.hpp"
#include "instr/model/profile.hpp"

namespace proflens {

/// The file itself or, if it is gzip, its content, which then lives in `scratch`.
Result<Bytes> unwrap(Bytes file, Buffer& scratch, FileInfo& info);

/// Chooses a reader by content. After a failure `profile` holds nothing that can be trusted.
Result<> read_profile(Bytes content, ReadContext& context, Profile& profile);

}  // namespace proflens
