#pragma once

#include <cstdint>

#include "formats/raw/part.hpp"
#include "profile/name_table.hpp"

namespace proflens {

/// Adds every name that can still be got out of a cut or damaged names section. Some may be
/// garbled, which does no harm: a record takes only the name with its MD5.
/// Returns whether the section lies where the bytes say: it begins or ends with a block.
bool recover_names(Bytes section, NameTable& names);

/// Whether the part's names begin at this offset, wherever its header puts them.
bool names_begin_at(const raw::Part& part, uint64_t offset);

}  // namespace proflens
