#pragma once

#include <optional>

#include "base/bytes/bytes.hpp"
#include "base/diagnostics/findings.hpp"
#include "base/releases.hpp"
#include "sample/formats/layout.hpp"
#include "sample/model/profile.hpp"

namespace proflens::sample {

/// What was learnt about a sample profile.
struct Examination {
  Layout layout;
  /// After a fault it is empty, but for the names that were read.
  Profile profile;
  bool is_read = false;
};

/// Reads a file of any encoding, and says what is wrong with it or, given a consumer, for that.
Examination examine(Bytes content, const Release* consumer, Findings& findings);

}  // namespace proflens::sample
