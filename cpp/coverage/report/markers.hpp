#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "coverage/report/lines.hpp"

namespace proflens::coverage::report {

/// What the exclusion markers of one source take out of a report.
struct Exclusions {
  /// With all that starts on them.
  LineSet lines;
  /// The lines that only lose their branches and conditions.
  LineSet branches;
};

/// Reads lcov's markers, as lcov does: the line that stops a section is not a part of it.
/// `lines` are those of `text`. A marker that lacks its partner is added to `faults`.
Exclusions find_exclusions(std::string_view text, std::span<const std::string_view> lines,
                           std::vector<Diagnostic>& faults);

}  // namespace proflens::coverage::report
