#include "cli/program_file.hpp"

#include <filesystem>
#include <utility>

#include "cli/file_status.hpp"
#include "cli/input.hpp"

namespace proflens::cli {

ProgramFile::ProgramFile(std::string path) : path_(std::move(path)), size_(status_of(path_).size) {}

Result<Bytes> ProgramFile::read(ByteRange range) {
  return read_range(path_, range, pieces_.emplace_back());
}

ByteSource* ProgramFile::related(const std::string& path) {
  std::unique_ptr<ProgramFile>& file = related_[path];
  if (file == nullptr) {
    std::string whole = (std::filesystem::path(path_).parent_path() / path).string();
    // Opening a pipe or a device could wait for ever.
    if (status_of(whole).kind == FileStatus::Regular)
      file = std::make_unique<ProgramFile>(std::move(whole));
  }
  return file.get();
}

}  // namespace proflens::cli
