#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace proflens::cli {

/// The same for every path that leads to one file.
struct FileId {
  uint64_t device = 0;
  uint64_t inode = 0;

  /// Some file systems number no files.
  bool is_known() const { return inode != 0; }
  auto operator<=>(const FileId&) const = default;
};

/// Of what a path leads to. node-files.js fills it too, so its layout is fixed.
struct FileStatus {
  enum Kind : uint32_t { Unreachable, Regular, Directory, Other };

  FileId id;
  uint64_t size = 0;
  Kind kind = Unreachable;
  uint32_t is_link = 0;
};

FileStatus status_of(const std::string& path);

/// Whether both paths lead to one regular file.
bool is_same_file(const std::string& one, const std::string& other);

/// The names in a directory, in no order. Nothing if it cannot be listed.
std::optional<std::vector<std::string>> names_in(const std::string& directory);

}  // namespace proflens::cli
