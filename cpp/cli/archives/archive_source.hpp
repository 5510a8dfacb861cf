#pragma once

#include <zlib.h>

#include <expected>
#include <string>

#include "base/bytes/buffer.hpp"

namespace proflens::cli {

/// The bytes of an archive, piece by piece. A gzip stream is inflated here, because libarchive does
/// not test its checksum, and would hand over damaged counts.
class ArchiveSource {
 public:
  static constexpr uint64_t kPieceBytes = 256 << 10;
  using Piece = std::expected<Bytes, std::string>;

  explicit ArchiveSource(std::string path);
  ArchiveSource(const ArchiveSource&) = delete;
  ArchiveSource& operator=(const ArchiveSource&) = delete;
  ~ArchiveSource() { inflateEnd(&stream_); }

  /// Valid until the next call, and empty at the end.
  Piece read() { return is_gzip_ ? inflate_piece() : read_piece(); }

  bool can_seek() const { return !is_gzip_; }
  /// As `lseek`.
  int64_t seek(int64_t offset, int whence);

 private:
  Piece read_piece();
  Piece inflate_piece();

  std::string path_;
  uint64_t size_;
  uint64_t position_ = 0;
  bool is_gzip_;
  bool is_between_members_ = false;
  z_stream stream_{};
  Buffer read_;
  Buffer inflated_;
};

}  // namespace proflens::cli
