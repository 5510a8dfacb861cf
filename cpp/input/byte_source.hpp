#pragma once

#include <deque>
#include <optional>
#include <string>

#include "base/bytes/buffer.hpp"
#include "base/diagnostics/result.hpp"

namespace proflens {

/// A file that is read by range, because it can be far larger than what is needed of it.
class ByteSource {
 public:
  virtual ~ByteSource() = default;
  virtual uint64_t size() const = 0;
  /// The range must lie within the file. The bytes last as long as the source.
  virtual Result<Bytes> read(ByteRange range) = 0;
  /// A file that this one names, by a path from this one's folder. It lasts as long as this source.
  /// Null if there is no such file, or if the host cannot open files by their paths.
  virtual ByteSource* related(const std::string& /*path*/) { return nullptr; }
};

/// For a host that cannot read while the core waits, as a browser cannot. A read fails if its bytes
/// are not here yet. The host then fetches what is `wanted`, and has the work done again.
class FetchedRanges : public ByteSource {
 public:
  explicit FetchedRanges(uint64_t size) : size_(size) {}

  uint64_t size() const override { return size_; }
  Result<Bytes> read(ByteRange range) override;

  std::optional<ByteRange> wanted() const { return wanted_; }
  /// Takes the bytes of the range that is wanted.
  void supply(Buffer bytes);

 private:
  struct Piece {
    uint64_t offset;
    Buffer bytes;
  };

  uint64_t size_;
  std::deque<Piece> pieces_;
  uint64_t fetched_bytes_ = 0;
  std::optional<ByteRange> wanted_;
};

}  // namespace proflens
