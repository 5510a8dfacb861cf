#pragma once

#include <optional>
#include <string>

namespace proflens::cli {

/// The path of a mapping's source without its symbolic links. If the build was elsewhere, those
/// below the folder of `sources` stand for them.
std::string real_path_of(const std::optional<std::string>& sources, const std::string& path);

}  // namespace proflens::cli
