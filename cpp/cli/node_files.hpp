#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bytes/buffer.hpp"

// Emscripten's file layer costs more for each file than merging a small one. These go straight to
// Node for the usual case. They fail for any other, and natively, and the caller carries on.
namespace proflens::cli::node {

/// Gives the buffer the size of the file, and returns how many bytes came.
std::optional<uint64_t> read_regular_file(const std::string& path, Buffer& buffer);
/// Adds the paths of the regular files below it, and of the links to such.
bool list_directory(const std::string& path, std::vector<std::string>& files);

}  // namespace proflens::cli::node
