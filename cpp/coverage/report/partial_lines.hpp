#pragma once

#include "coverage/report/listing.hpp"

namespace proflens::coverage::report {

/// The lines that ran, but on which a region, a side of a branch or a condition starts that is not
/// covered.
LineSet partial_lines_of(const FileListing& listing);

}  // namespace proflens::coverage::report
