#pragma once

#include <span>

#include "coverage/mapping/file_names.hpp"

namespace proflens::coverage {

/// Lists the files that the functions name, in the order of their paths. `files` are those of
/// each function, numbered as `names` has them, and get the new numbers.
Result<> list_source_files(const FileNames& names, std::span<const std::span<FileIndex>> files,
                           Coverage& coverage);

}  // namespace proflens::coverage
