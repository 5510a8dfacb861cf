#include "base/bytes/zlib.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <tuple>
#include "base/diagnostics/file_reasons.hpp"

namespace proflens {
namespace {

constexpr int kGzipWindowBits = MAX_WBITS + 16;

uInt clamped(uint64_t size) { return static_cast<uInt>(std::min<uint64_t>(size, UINT_MAX)); }

std::string_view complaint(const z_stream& stream) {
  return stream.msg != nullptr ? stream.msg : "invalid stream";
}

/// Doubles, but skips the last steps: in wasm they would leave no room for the largest block.
uint64_t next_room(uint64_t filled, uint64_t most) {
  constexpr uint64_t kFirstGuess = 1 << 16;
  return 4 * (filled + 1) >= most ? most : std::min(most, std::max(kFirstGuess, 2 * filled));
}

Result<> inflate_members(z_stream& stream, Bytes file, uint64_t limit, Buffer& plain,
                         uint64_t& produced) {
  // One byte more than the limit tells a stream that fits exactly from one that does not.
  const uint64_t too_many = std::min(limit + 1, Buffer::kMostBytes);
  uint64_t consumed = 0;
  while (true) {
    if (produced == plain.size() && !plain.resize(next_room(produced, too_many))) {
      return fail(Diagnostic(FileReason::OutOfMemory).with("size", uint64_t{file.size()}));
    }
    stream.next_in = file.data() + consumed;
    stream.avail_in = clamped(file.size() - consumed);
    stream.next_out = plain.data() + produced;
    stream.avail_out = clamped(plain.size() - produced);
    const int status = inflate(&stream, Z_NO_FLUSH);
    consumed = stream.next_in - file.data();
    produced = stream.next_out - plain.data();

    if (produced >= too_many)
      return fail(Diagnostic(FileReason::GzipTooLarge).with("limit", limit));
    if (status == Z_STREAM_END) {
      // Tapes and block devices pad with zeros, which gzip ignores too.
      if (is_all_zeros(slice_from(file, consumed))) return {};
      inflateReset(&stream);
    } else if (status != Z_OK && status != Z_BUF_ERROR) {
      return fail(Diagnostic(FileReason::GzipCorrupt)
                      .at(kGzipSection, {consumed - 1, 1})
                      .with("detail", complaint(stream)));
    } else if (consumed == file.size() && stream.avail_out > 0) {
      return fail(Diagnostic(FileReason::GzipTruncated)
                      .at(kGzipSection, {consumed, 0})
                      .with("missing", uint64_t{1}));
    }
  }
}

}  // namespace

void Inflater::End::operator()(z_stream* stream) const {
  inflateEnd(stream);
  delete stream;
}

std::expected<void, std::string_view> Inflater::inflate_exactly(Bytes packed,
                                                                std::span<uint8_t> plain) {
  if (stream_) {
    inflateReset(stream_.get());
  } else {
    stream_.reset(new z_stream{});
    if (inflateInit(stream_.get()) != Z_OK) std::abort();  // Only when memory has run out.
  }
  stream_->next_in = packed.data();
  stream_->avail_in = clamped(packed.size());
  stream_->next_out = plain.data();
  stream_->avail_out = clamped(plain.size());
  const int status = inflate(stream_.get(), Z_FINISH);
  if (status == Z_STREAM_END && stream_->avail_out == 0) return {};
  if (status == Z_STREAM_END || status == Z_BUF_ERROR) {
    return std::unexpected("it does not inflate to its declared length");
  }
  return std::unexpected(complaint(*stream_));
}

size_t Inflater::produced() const { return stream_ ? stream_->total_out : 0; }

bool is_gzip(Bytes file) { return as_text(file).starts_with("\x1f\x8b"); }

Result<> gunzip(Bytes file, uint64_t limit, Buffer& plain) {
  z_stream stream{};
  if (inflateInit2(&stream, kGzipWindowBits) != Z_OK) std::abort();
  std::ignore = plain.resize(0);
  uint64_t produced = 0;
  Result<> result = inflate_members(stream, file, limit, plain, produced);
  inflateEnd(&stream);
  std::ignore = plain.resize(produced);
  return result;
}

std::string zlib_compress(std::string_view plain) {
  uLongf size = compressBound(static_cast<uLong>(plain.size()));
  std::string packed(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size, as_bytes(plain).data(),
                static_cast<uLong>(plain.size()), Z_BEST_COMPRESSION) != Z_OK) {
    std::abort();  // Only when memory has run out.
  }
  packed.resize(size);
  return packed;
}

uint32_t crc32_of(Bytes bytes) {
  return static_cast<uint32_t>(crc32_z(0, bytes.data(), bytes.size()));
}

}  // namespace proflens
