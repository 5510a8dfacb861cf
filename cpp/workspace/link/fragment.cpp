#include "workspace/link/fragment.hpp"

#include <charconv>
#include <vector>

#include "base/bytes/base64.hpp"
#include "base/bytes/cursor.hpp"
#include "base/bytes/leb128.hpp"
#include "base/bytes/zlib.hpp"
#include "base/diagnostics/limits.hpp"
#include "base/diagnostics/transport_reasons.hpp"
#include "workspace/link/payload.hpp"

namespace proflens::link {
namespace {

constexpr uint64_t kFormatVersion = 1;
constexpr std::string_view kKey = "report=";
/// A chat would not take a last `-` or `_` for a part of the address.
constexpr std::string_view kEnd = ".end";

/// A browser gives white space in an address as %20, %0A and so on.
std::string without_white_space(std::string_view text) {
  std::string kept;
  for (size_t at = 0; at < text.size(); ++at) {
    const std::string_view escape = text.substr(at, 3);
    if (escape == "%20" || escape == "%0A" || escape == "%0D" || escape == "%09") {
      at += 2;
    } else if (!std::string_view(" \n\r\t").contains(text[at])) {
      kept += text[at];
    }
  }
  return kept;
}

Failure altered(const char* detail) {
  return fail(Diagnostic(TransportReason::LinkAltered).with("detail", detail));
}

/// Takes a number and the full stop after it.
Result<uint64_t> take_number(std::string_view& text) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  if (text.empty()) return fail(Diagnostic(TransportReason::LinkCut));
  if (error != std::errc() || text.front() != '.')
    return altered("it does not begin with a version and a length");
  text.remove_prefix(1);
  return number;
}

Result<SharedReport> inflate_payload(Bytes packed) {
  Cursor cursor(packed, {0, packed.size()});
  const uint64_t size = cursor.read_uleb128().value_or(0);
  if (size == 0 || size > kLargestDeflateRatio * packed.size())
    return altered("its size is impossible");
  if (size > limits::kLinkPayloadBytes) {
    return fail(Diagnostic(TransportReason::LinkTooLarge)
                    .with("size", size)
                    .with("limit", limits::kLinkPayloadBytes));
  }
  std::vector<uint8_t> payload(static_cast<size_t>(size));
  if (!Inflater().inflate_exactly(cursor.take(cursor.remaining()), payload)) {
    return altered("it does not match its checksum");
  }
  return read_payload(payload);
}

}  // namespace

std::string wrap_payload(std::string_view payload) {
  std::string packed;
  append_uleb128(packed, payload.size());
  const std::string digits = to_base64(packed + zlib_compress(payload), kBase64UrlDigits);
  return std::string(kKey) + std::to_string(kFormatVersion) + "." + std::to_string(digits.size()) +
         "." + digits + std::string(kEnd);
}

std::string write_fragment(const SharedReport& report) {
  return wrap_payload(write_payload(report));
}

Result<SharedReport> read_fragment(std::string_view link) {
  const std::string fragment = without_white_space(link.substr(link.find('#') + 1));
  if (kKey.starts_with(fragment)) return fail(Diagnostic(TransportReason::LinkCut));
  if (!fragment.starts_with(kKey)) return altered("it holds no report");
  std::string_view rest = std::string_view(fragment).substr(kKey.size());
  const uint64_t version = TRY(take_number(rest));
  if (version == 0) return altered("there is no format 0");
  if (version > kFormatVersion) {
    return fail(Diagnostic(TransportReason::LinkTooNew)
                    .with("detail", "it has format " + std::to_string(version) +
                                        ", and this one reads up to " +
                                        std::to_string(kFormatVersion)));
  }
  const uint64_t length = TRY(take_number(rest));
  const std::string_view digits = rest.substr(0, rest.find_first_not_of(kBase64UrlDigits));
  if (digits.size() < length && !rest.contains(kEnd)) {
    return fail(Diagnostic(TransportReason::LinkCut)
                    .with("characters", uint64_t{digits.size()})
                    .with("expected", length));
  }
  if (digits.size() != length) return altered("characters were added to it or taken out");
  return inflate_payload(as_bytes(from_base64(digits, kBase64UrlDigits)));
}

}  // namespace proflens::link
