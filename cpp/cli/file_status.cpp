#include "cli/file_status.hpp"

#include <sys/stat.h>

#include <cstdlib>
#include <filesystem>

#include "cli/archives/unpacked_files.hpp"

#ifdef __EMSCRIPTEN__
// node-files.js has these. Emscripten's own calls cost more for each file than merging a small one.
extern "C" void node_file_status(const char* path, proflens::cli::FileStatus* status);
extern "C" char* node_list_directory(const char* path);
#endif

namespace proflens::cli {

#ifdef __EMSCRIPTEN__

FileStatus status_of(const std::string& path) {
  FileStatus status;
  node_file_status(path.c_str(), &status);
  return status;
}

std::optional<std::vector<std::string>> names_in(const std::string& directory) {
  char* const listing = node_list_directory(directory.c_str());
  if (listing == nullptr) return std::nullopt;
  std::vector<std::string> names;
  for (const char* next = listing; *next != '\0'; next += names.back().size() + 1)
    names.emplace_back(next);
  std::free(listing);
  return names;
}

#else

static FileStatus status_on_disk(const std::string& path) {
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0) return {};
  const bool is_link = S_ISLNK(status.st_mode);
  if (is_link && stat(path.c_str(), &status) != 0) return {};
  return {{static_cast<uint64_t>(status.st_dev), status.st_ino},
          static_cast<uint64_t>(status.st_size),
          S_ISREG(status.st_mode)   ? FileStatus::Regular
          : S_ISDIR(status.st_mode) ? FileStatus::Directory
                                    : FileStatus::Other,
          is_link ? 1U : 0U};
}

FileStatus status_of(const std::string& path) {
  FileStatus status = status_on_disk(path);
  if (const auto* const unpacked = unpacked_files().find(path)) {
    status.kind = FileStatus::Regular;
    status.size = unpacked->value_or(ByteRange()).length;
  }
  return status;
}

std::optional<std::vector<std::string>> names_in(const std::string& directory) {
  std::vector<std::string> names;
  std::error_code failure;
  for (std::filesystem::directory_iterator entry(directory, failure), end; !failure && entry != end;
       entry.increment(failure)) {
    names.push_back(entry->path().filename().string());
  }
  return failure ? std::nullopt : std::optional(std::move(names));
}

#endif

bool is_same_file(const std::string& one, const std::string& other) {
  const FileStatus status = status_of(one);
  return status.kind == FileStatus::Regular &&
         (one == other || (status.id.is_known() && status.id == status_of(other).id));
}

}  // namespace proflens::cli
