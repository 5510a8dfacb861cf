#pragma once

#include <ranges>
#include <string_view>
#include <vector>

#include "base/bytes/bytes.hpp"

namespace proflens::fuzz {

/// For a target that takes several files or sections. There are at least `count`, of which those
/// that the input lacks are empty.
inline std::vector<Bytes> pieces_of(Bytes input, size_t count = 0) {
  constexpr std::string_view kSeparator = "<next file>";
  std::vector<Bytes> pieces;
  for (const auto piece : std::views::split(as_text(input), kSeparator))
    pieces.push_back(as_bytes(std::string_view(piece.begin(), piece.end())));
  if (pieces.size() < count) pieces.resize(count);
  return pieces;
}

}  // namespace proflens::fuzz
