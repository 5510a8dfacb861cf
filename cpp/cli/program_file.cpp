#include "cli/program_file.hpp"

#include <utility>

#include "cli/file_status.hpp"
#include "cli/input.hpp"

namespace proflens::cli {

ProgramFile::ProgramFile(std::string path) : path_(std::move(path)), size_(status_of(path_).size) {}

Result<Bytes> ProgramFile::read(ByteRange range) {
  return read_range(path_, range, pieces_.emplace_back());
}

}  // namespace proflens::cli
