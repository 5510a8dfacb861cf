#pragma once

#include <string>
#include <vector>

#include "base/bytes/cursor.hpp"
#include "base/diagnostics/result.hpp"
#include "instr/model/section.hpp"

namespace proflens {

enum class IdPadding { Required, Optional };

/// Where padding is optional, an unpadded section shows by its size.
constexpr bool has_padded_ids(IdPadding padding, uint64_t section_size) {
  return padding == IdPadding::Required || section_size % 8 == 0;
}

/// Appends the bytes of each id to `ids`.
Result<> read_binary_ids(Cursor cursor, Section section, IdPadding padding,
                         std::vector<std::string>& ids);

}  // namespace proflens
