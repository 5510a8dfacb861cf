#pragma once

#include <string>
#include <vector>

namespace proflens::cli {

/// Replaces each @FILE by the arguments in that file, which may have such arguments too.
std::vector<std::string> expand_response_files(const std::vector<std::string>& arguments);

}  // namespace proflens::cli
