#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "cli/archives/archive_reader.hpp"
#include "cli/archives/unpacked_files.hpp"

namespace proflens::cli {

/// Puts one wrapped file, and those inside it, into `unpacked_files()`. The limits apply to them
/// together. If one is not whole, reading its own path says why.
class Unpacker {
 public:
  /// The files of an archive, or those that came before a fault.
  const ArchiveListing& unpack(const std::string& archive);
  /// Makes the path of a compressed file stand for its content.
  void decompress(const std::string& path);

 private:
  /// False after a fault.
  bool read(const std::string& path, const std::function<void(const ArchiveEntry&)>& take,
            const std::function<void()>& conclude = {});
  ByteRange store(const ArchiveEntry& entry);

  uint64_t entries_ = 0;
  uint64_t bytes_ = 0;
};

}  // namespace proflens::cli
