#pragma once

#include <string>
#include <string_view>

#include "base/bytes/bytes.hpp"
#include "cli/descriptors.hpp"

namespace proflens::cli {

/// Begins the name of an unfinished output, which only a killed process leaves behind.
inline constexpr std::string_view kTemporaryPrefix = ".proflens-";

/// The new content of a regular file, which stays as it was until the commit. The content waits in
/// a file beside it that is then renamed. Where no such file can take its place, with its owner, it
/// waits in memory and is written in place. Failures throw std::system_error.
class StagedFile {
 public:
  /// `path` is no symbolic link. `name` is what the user called it.
  StagedFile(std::string path, std::string name);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();

  void write(Bytes bytes);
  /// Brings what waits in a file to the disk.
  void sync() const;
  void commit();

 private:
  bool open_existing();
  bool create_temporary();
  void discard_temporary();
  void overwrite(Bytes content) const;

  std::string path_;
  std::string name_;
  Descriptor existing_;
  std::string temporary_path_;
  Descriptor temporary_;
  std::string in_memory_;
};

}  // namespace proflens::cli
