#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/bytes/cursor.hpp"
#include "base/diagnostics/result.hpp"

namespace proflens {

/// Reads the fields of one section. The first fault is kept, and all reads after it give zeros, so
/// a reader asks only where it would loop or use an index.
class Decoder {
 public:
  /// `malformed` is a reason with the fact `detail`. If the range is all the rest of the file and
  /// nothing states its end, running out of bytes means that the file is cut short.
  enum class End { Stated, OfFile };
  Decoder(Bytes file, ByteRange range, SectionId section, Reason malformed, End end = End::Stated)
      : file_(file), cursor_(file, range), section_(section), malformed_(malformed), end_(end) {}

  bool is_sound() const { return !fault_; }
  bool at_end() const { return cursor_.at_end(); }
  uint64_t offset() const { return cursor_.offset(); }
  uint64_t remaining() const { return cursor_.remaining(); }
  /// For a file whose sections simply follow each other.
  void enter(SectionId section) { section_ = section; }

  /// In ULEB128.
  uint64_t number() {
    // Most numbers have one byte.
    if (!at_end() && file_[static_cast<size_t>(offset())] < 0x80) return cursor_.read<uint8_t>();
    return long_number();
  }
  /// The same, for a field that cannot be larger than `most`.
  uint64_t number(uint64_t most, const char* what) {
    const uint64_t start = offset();
    const uint64_t value = number();
    if (value <= most) [[likely]]
      return value;
    out_of_range(start, what);
    return 0;
  }
  template <typename T>
  T fixed() {
    return need(1, sizeof(T)) ? cursor_.read<T>() : 0;
  }
  Bytes take(uint64_t size) { return need(size, 1) ? cursor_.take(size) : Bytes(); }
  /// Without the zero byte that ends it.
  std::string_view text();
  /// Whether so many items follow. If not, that is the fault.
  bool need(uint64_t count, uint64_t stride) {
    if (cursor_.has(count, stride)) [[likely]]
      return true;
    run_out(count, stride);
    return false;
  }

  /// The bytes from `start` to here are wrong.
  void reject(uint64_t start, std::string_view detail);
  void out_of_range(uint64_t start, const char* what);
  void stop(Diagnostic fault);
  /// The fault, if there was one.
  Result<> outcome() const;

 private:
  uint64_t long_number();
  void number_failed(uint64_t start);
  void run_out(uint64_t count, uint64_t stride);

  Bytes file_;
  Cursor cursor_;
  SectionId section_;
  Reason malformed_;
  End end_;
  std::optional<Diagnostic> fault_;
};

/// The file ends inside this section, and should go on to `needed_end` at least.
Diagnostic truncated(Bytes file, SectionId section, uint64_t needed_end);

}  // namespace proflens
