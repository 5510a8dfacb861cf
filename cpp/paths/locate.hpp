#pragma once

#include <span>

#include "paths/question.hpp"

namespace proflens::paths {

/// Where the program writes its profile, and why there.
Answer locate_profile(Question question);

/// The releases that it can answer for, oldest first.
std::span<const Release> modelled_releases();

}  // namespace proflens::paths
