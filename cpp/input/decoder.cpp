#include "input/decoder.hpp"

#include <string>
#include <utility>

#include "base/bytes/numbers.hpp"
#include "base/diagnostics/file_reasons.hpp"

namespace proflens {

Diagnostic truncated(Bytes file, SectionId section, uint64_t needed_end) {
  return Diagnostic(FileReason::Truncated)
      .at(section, {file.size(), 0})
      .with("missing", needed_end - file.size());
}

std::string_view Decoder::text() {
  const size_t size = as_text(slice(file_, cursor_.next(remaining()))).find('\0');
  if (size != std::string_view::npos) return as_text(cursor_.take(size + 1).first(size));
  run_out(remaining() + 1, 1);
  return {};
}

void Decoder::stop(Diagnostic fault) {
  if (!fault_) fault_ = std::move(fault);
  cursor_.take(remaining());
}

void Decoder::reject(uint64_t start, std::string_view detail) {
  if (fault_) return;
  stop(Diagnostic(malformed_).at(section_, {start, offset() - start}).with("detail", detail));
}

void Decoder::out_of_range(uint64_t start, const char* what) {
  if (!fault_) reject(start, std::string(what) + " is out of range");
}

uint64_t Decoder::long_number() {
  const uint64_t start = offset();
  if (const auto value = cursor_.read_uleb128()) [[likely]]
    return *value;
  number_failed(start);
  return 0;
}

void Decoder::number_failed(uint64_t start) {
  constexpr uint64_t kLongestNumber = 10;
  if (offset() - start < kLongestNumber) return run_out(1, 1);
  reject(start, "a number has more than 64 bits");
}

void Decoder::run_out(uint64_t count, uint64_t stride) {
  // No file is that large, so the count itself is what is wrong.
  constexpr uint64_t kLargestFile = uint64_t{1} << 40;
  const uint64_t size = saturating_multiply(count, stride);
  if (fault_) return;
  if (end_ == End::OfFile && size < kLargestFile)
    return stop(truncated(file_, section_, offset() + size));
  reject(offset(), "it ends before all that it announces");
}

Result<> Decoder::outcome() const {
  if (fault_) return fail(Diagnostic(*fault_));
  return {};
}

}  // namespace proflens
