#pragma once

#include <optional>
#include <string>

#include "base/bytes/buffer.hpp"

// Emscripten's file layer costs more for each file than merging a small one. This goes straight to
// Node for the usual case. It fails for any other, and natively, and the caller carries on.
namespace proflens::cli::node {

/// Gives the buffer the size of the file, and returns how many bytes came.
std::optional<uint64_t> read_regular_file(const std::string& path, Buffer& buffer);
}  // namespace proflens::cli::node
