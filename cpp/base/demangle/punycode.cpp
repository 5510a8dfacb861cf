#include "base/demangle/punycode.hpp"

#include <algorithm>

#include "base/demangle/cursor.hpp"
#include "base/demangle/limits.hpp"

namespace proflens::demangling {
namespace {

// The parameters of RFC 3492, section 5.
constexpr int64_t kBase = 36;
constexpr int64_t kMinThreshold = 1;
constexpr int64_t kMaxThreshold = 26;
constexpr int64_t kSkew = 38;
constexpr int64_t kFirstDamping = 700;
constexpr int64_t kFirstBias = 72;
constexpr int64_t kFirstCode = 128;

std::optional<int64_t> read_delta(Cursor& in, int64_t bias) {
  int64_t delta = 0;
  for (int64_t level = kBase, weight = 1; weight <= INT32_MAX; level += kBase) {
    const char c = in.next();
    if (!is_lower(c) && !is_digit(c)) break;
    const int64_t digit = is_lower(c) ? c - 'a' : c - '0' + 26;
    const int64_t threshold = std::clamp(level - bias, kMinThreshold, kMaxThreshold);
    delta += digit * weight;
    if (digit < threshold) return delta;
    weight *= kBase - threshold;
  }
  return std::nullopt;
}

int64_t next_bias(int64_t delta, int64_t length, int64_t damping) {
  constexpr int64_t kSpan = kBase - kMinThreshold;
  delta /= damping;
  delta += delta / length;
  int64_t bias = 0;
  for (; delta > kSpan * kMaxThreshold / 2; delta /= kSpan) bias += kBase;
  return bias + (kSpan + 1) * delta / (delta + kSkew);
}

}  // namespace

std::optional<std::string> decode_punycode(std::string_view encoded) {
  if (encoded.size() > kMaxPunycodeSize) return std::nullopt;
  Cursor in(encoded);
  std::u32string codes;
  if (const size_t delimiter = encoded.rfind('_'); delimiter != std::string_view::npos) {
    for (const unsigned char c : in.take(delimiter)) {
      if (c >= kFirstCode) return std::nullopt;
      codes += c;
    }
    in.next();
  }

  int64_t code = kFirstCode;
  int64_t place = 0;
  int64_t bias = kFirstBias;
  for (int64_t damping = kFirstDamping; !in.rest().empty(); damping = 2) {
    const std::optional<int64_t> delta = read_delta(in, bias);
    if (!delta) return std::nullopt;
    const int64_t length = std::ssize(codes) + 1;
    bias = next_bias(*delta, length, damping);
    code += (place + *delta) / length;
    place = (place + *delta) % length;
    if (!is_printable(code)) return std::nullopt;
    codes.insert(codes.begin() + static_cast<ptrdiff_t>(place++), static_cast<char32_t>(code));
  }

  std::string text;
  for (const char32_t c : codes) append_utf8(text, c);
  return text;
}

}  // namespace proflens::demangling
