#pragma once

#include <span>

#include "coverage/mapping/file_names.hpp"
#include "coverage/mapping/kept.hpp"

namespace proflens::coverage {

/// Fails if two programs were built from different texts of one source, so that their lines cannot
/// be added up. Other flags on one text do not count, even if `#if` gives a function two bodies.
Result<> check_for_two_builds(std::span<const Function> functions, std::span<const Kept> kept,
                              std::span<const Holder> programs, const FileNames& names);

}  // namespace proflens::coverage
