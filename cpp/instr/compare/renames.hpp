#pragma once

#include <string>
#include <string_view>

namespace proflens {

/// What is left of a stored name without the parts that change from build to build: the folders
/// of its file, the separator after that, a Rust symbol's hashes, and suffixes made from a path.
std::string build_independent_name(std::string_view name);

/// Sorts names that have one build-independent name by their folders, the innermost first.
std::string folder_order(std::string_view name);

/// Whether nothing but the separator after the file differs.
bool differ_by_separator(std::string_view one, std::string_view other);

/// How two names with one build-independent name differ, such as "path prefix".
std::string_view difference_between(std::string_view one, std::string_view other);

}  // namespace proflens
