#pragma once

#include <string>
#include <string_view>

#include "base/escape.hpp"

namespace proflens {

/// In a span of code nothing is markup, a mention or a link. Only these two could end it.
inline std::string code_span(std::string_view text) {
  std::string span = "`";
  for (const char c : escaped(text)) {
    span += c == '`' ? "\\x60" : c == '|' ? "\\x7c" : std::string(1, c);
  }
  return span + "`";
}

}  // namespace proflens
