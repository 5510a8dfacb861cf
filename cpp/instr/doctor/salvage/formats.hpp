#pragma once

#include <algorithm>
#include <span>

#include "base/bytes/bytes.hpp"
#include "instr/doctor/salvage/salvage.hpp"

namespace proflens {

/// The bytes of a file up to the last that can be trusted, and the stretches in them that cannot.
struct Trusted {
  Bytes bytes;
  std::span<const ByteRange> holes;
  /// Whether the file is known to have gone on.
  bool is_cut;

  bool covers(ByteRange range) const {
    if (range.end() > bytes.size()) return false;
    const auto hole = std::ranges::upper_bound(holes, range.offset, {}, &ByteRange::end);
    return hole == holes.end() || !hole->overlaps(range);
  }
};

/// Each adds what it finds. A raw file's profiles are taken from `start` on.
void salvage_raw(const Trusted& file, uint64_t start, Salvage& salvage);
void salvage_indexed(const Trusted& file, Salvage& salvage);
void salvage_text(const Trusted& file, Salvage& salvage);

}  // namespace proflens
