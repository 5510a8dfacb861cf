#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "coverage/model.hpp"

namespace proflens::coverage::report {

struct SourceMatch {
  /// An index into the candidates.
  std::optional<size_t> candidate;
  /// There is none because several fit alike.
  bool is_ambiguous = false;
};

/// For each file of a mapping, its source among the files of a folder, which are given by their
/// paths within it. The longest common end wins.
///
/// A match also says which folder of the build is which of the sources. Other files that say the
/// same settle a tie, and a short match that stands alone against them is taken for a namesake.
std::vector<SourceMatch> match_sources(std::span<const SourceFile> files,
                                       std::span<const std::string> candidates);

}  // namespace proflens::coverage::report
