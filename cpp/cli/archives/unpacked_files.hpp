#pragma once

#include <map>
#include <string>

#include "base/bytes/bytes.hpp"
#include "base/diagnostics/result.hpp"
#include "cli/descriptors.hpp"

namespace proflens::cli {

/// The paths of an archive's files, each with a number that its hard links share.
using ArchiveListing = std::map<std::string, uint64_t>;

/// What has come out of archives, under paths such as "ci.zip/build/a.profraw". The functions that
/// read files look here first. All the bytes lie in one temporary file that has no name, so nothing
/// is left behind however the command ends, and no path in an archive is ever written to.
class UnpackedFiles {
 public:
  /// The bytes that the path stands for, or why an archive at that path is not whole. Null for a
  /// path that stands for itself.
  const Result<ByteRange>* find(const std::string& path) const;
  void set(const std::string& path, Result<ByteRange> content);

  /// Whether the path is that of an archive that is not whole.
  bool has_fault(const std::string& path) const {
    const auto* const content = find(path);
    return content != nullptr && !*content;
  }

  /// Throws if there is no room.
  void append(Bytes bytes);
  uint64_t size() const { return size_; }
  int descriptor() const { return *store_; }

  /// By archive, so that each is unpacked once.
  std::map<std::string, ArchiveListing> listings;

 private:
  std::map<std::string, Result<ByteRange>> contents_;
  Descriptor store_;
  uint64_t size_ = 0;
};

/// It changes only while inputs are gathered, before any thread starts to read.
UnpackedFiles& unpacked_files();

}  // namespace proflens::cli
