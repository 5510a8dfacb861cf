#pragma once

#include <string>
#include <vector>

#include "bytes/cursor.hpp"
#include "diagnostics/result.hpp"

namespace proflens {

enum class IdPadding { Required, Optional };

/// Appends the bytes of each id to `ids`.
Result<> read_binary_ids(Cursor cursor, Section section, IdPadding padding,
                         std::vector<std::string>& ids);

}  // namespace proflens
