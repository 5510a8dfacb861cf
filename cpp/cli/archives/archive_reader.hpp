#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>

#include "base/bytes/bytes.hpp"

namespace proflens::cli {

struct ArchiveEntry {
  /// The one entry of a compressed file has none.
  std::optional<std::string> path;
  /// As declared, which may be false. 0 if it is not.
  uint64_t size = 0;
  /// The next piece of the content, which is valid until the next call. Empty at the end.
  std::function<Bytes()> read;
};

struct DamagedArchive : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The archive may well be whole, but it uses what the message names.
struct UnsupportedArchive : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Hands over each regular file of a zip or a tar, or the content of a compressed file. A link is
/// left out: it is a second path to a file, which counts once. False if the file is none of these,
/// and always in Node, which has no libarchive.
bool read_archive(const std::string& path, const std::function<void(const ArchiveEntry&)>& take);

}  // namespace proflens::cli
