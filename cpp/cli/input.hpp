#pragma once

#include <string>

#include "base/bytes/buffer.hpp"
#include "base/diagnostics/result.hpp"
#include "workspace/inspection.hpp"

namespace proflens::cli {

/// Reads a whole file, a pipe, or standard input for "-". The bytes live in `buffer`.
Result<Bytes> read_input(const std::string& path, Buffer& buffer);

/// Reads a part of a regular file, which must have all of it.
Result<Bytes> read_range(const std::string& path, ByteRange range, Buffer& buffer);

/// The text of a list of inputs or of a response file. Throws if there is none.
std::string read_argument_file(const std::string& path);

Inspection inspect_input(const std::string& path, Buffer& buffer, const ExamineOptions& options);

/// At most this many of a regular file's first bytes, and none if it cannot be read.
std::string read_start(const std::string& path, uint64_t size);
/// Those that say what kind of file it is.
std::string read_looked_at(const std::string& path);

}  // namespace proflens::cli
