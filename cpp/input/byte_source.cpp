#include "input/byte_source.hpp"

#include <algorithm>
#include <utility>

#include "base/diagnostics/file_reasons.hpp"

namespace proflens {

Result<Bytes> FetchedRanges::read(ByteRange range) {
  if (range.length == 0) return Bytes();
  for (const auto& [offset, bytes] : pieces_) {
    if (offset <= range.offset && range.end() <= offset + bytes.size())
      return slice(bytes.bytes(), {range.offset - offset, range.length});
  }
  // Each fetch is as large as all before it, so that few rounds are needed however the reads fall.
  constexpr uint64_t kSmallestFetch = 64 << 10;
  constexpr uint64_t kLargestReadAhead = 16 << 20;
  const uint64_t ahead = std::clamp(fetched_bytes_, kSmallestFetch, kLargestReadAhead);
  wanted_ = clipped({range.offset, std::max(range.length, ahead)}, size_);
  return fail(Diagnostic(FileReason::Unreadable));
}

void FetchedRanges::supply(Buffer bytes) {
  fetched_bytes_ += bytes.size();
  pieces_.push_back({std::exchange(wanted_, std::nullopt)->offset, std::move(bytes)});
}

}  // namespace proflens
