#include "cli/archives/archive_source.hpp"

#include <algorithm>
#include <cstdio>
#include <new>
#include <utility>

#include "base/bytes/zlib.hpp"
#include "base/diagnostics/wording.hpp"
#include "cli/file_status.hpp"
#include "cli/input.hpp"

namespace proflens::cli {

ArchiveSource::ArchiveSource(std::string path)
    : path_(std::move(path)),
      size_(status_of(path_).size),
      is_gzip_(is_gzip(as_bytes(read_start(path_, 2)))) {
  constexpr int kGzipWindowBits = MAX_WBITS + 16;
  if (!inflated_.resize(kPieceBytes) || inflateInit2(&stream_, kGzipWindowBits) != Z_OK)
    throw std::bad_alloc();
}

int64_t ArchiveSource::seek(int64_t offset, int whence) {
  const uint64_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? position_ : size_;
  // One before the start wraps round, and is taken for one past the end.
  position_ = std::min(from + offset, size_);
  return static_cast<int64_t>(position_);
}

ArchiveSource::Piece ArchiveSource::read_piece() {
  const auto piece =
      read_range(path_, {position_, std::min(kPieceBytes, size_ - position_)}, read_);
  if (!piece) return std::unexpected(message_of(piece.error()));
  position_ += piece->size();
  return *piece;
}

ArchiveSource::Piece ArchiveSource::inflate_piece() {
  stream_.next_out = inflated_.data();
  stream_.avail_out = kPieceBytes;
  while (stream_.avail_out == kPieceBytes) {
    if (stream_.avail_in == 0) {
      if (Piece piece = read_piece(); !piece) return piece;
      stream_.next_in = read_.data();
      stream_.avail_in = static_cast<uInt>(read_.size());
    }
    // Tapes and block devices pad with zeros, which gzip ignores too.
    if (is_between_members_ && is_all_zeros({stream_.next_in, stream_.avail_in})) {
      if (position_ == size_) break;
      stream_.avail_in = 0;
      continue;
    }
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END)
      return std::unexpected(stream_.msg != nullptr ? stream_.msg : "the gzip stream is cut off");
    is_between_members_ = status == Z_STREAM_END;
    if (is_between_members_) inflateReset(&stream_);
  }
  return inflated_.bytes().first(kPieceBytes - stream_.avail_out);
}

}  // namespace proflens::cli
