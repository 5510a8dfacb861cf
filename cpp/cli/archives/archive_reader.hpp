#pragma once

#include <functional>
#include <stdexcept>
#include <string>

#include "base/bytes/bytes.hpp"

namespace proflens::cli {

enum class Wrapping {
  None,
  /// One file, compressed with xz, zstd or bzip2. The core itself reads one in gzip.
  Compressed,
  /// A zip or a tar, which may be compressed.
  Archive
};

/// By its content, unless it is named as a profile: whoever is handed such a file will not unpack
/// it, so that is a fault. Always `None` in Node, which has no libarchive.
Wrapping wrapping_of(const std::string& path);

/// A file or a link. A compressed file has one entry, without a path.
struct ArchiveEntry {
  enum Kind { File, HardLink, SymbolicLink };

  Kind kind = File;
  std::string path;
  /// Of a link.
  std::string target;
  /// As declared, which may be false. 0 if it is not.
  uint64_t size = 0;
  /// The next piece of the content, which is valid until the next call. Empty at the end.
  std::function<Bytes()> read;
};

struct DamagedArchive : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The archive may well be whole, but it has what the message names.
struct UnsupportedArchive : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// For a file that is wrapped. Throws one of those two.
void read_archive(const std::string& path, const std::function<void(const ArchiveEntry&)>& take);

}  // namespace proflens::cli
