#pragma once

#include <cstdint>
#include <expected>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/bytes/buffer.hpp"
#include "base/bytes/bytes.hpp"
#include "base/diagnostics/result.hpp"

struct z_stream_s;

namespace proflens {

inline constexpr SectionId kGzipSection("gzip");

/// No deflate stream expands more than this, so a larger declared size is false.
inline constexpr uint64_t kLargestDeflateRatio = 1032;

/// Inflates many small zlib streams without setting zlib up again for each.
class Inflater {
 public:
  /// Fills `plain` exactly, or says what is wrong with the stream.
  std::expected<void, std::string_view> inflate_exactly(Bytes packed, std::span<uint8_t> plain);
  /// How many bytes the latest stream gave, even if it failed.
  size_t produced() const;

 private:
  struct End {
    void operator()(z_stream_s* stream) const;
  };
  std::unique_ptr<z_stream_s, End> stream_;
};

bool is_gzip(Bytes file);

/// Inflates every member of a gzip file. After a failure `plain` holds what came before it.
Result<> gunzip(Bytes file, uint64_t limit, Buffer& plain);

std::string zlib_compress(std::string_view plain);

uint32_t crc32_of(Bytes bytes);

}  // namespace proflens
