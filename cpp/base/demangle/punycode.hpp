#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace proflens::demangling {

// UTF-8 from Punycode (RFC 3492) as Rust writes it, with `_` for the delimiter.
std::optional<std::string> decode_punycode(std::string_view encoded);

}  // namespace proflens::demangling
