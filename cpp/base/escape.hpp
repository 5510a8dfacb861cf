#pragma once

#include <string>
#include <string_view>

namespace proflens {

/// The text with `\xNN` for each byte that a terminal could take as a command or a line break:
/// control characters, marks that reorder text, and bytes that are not UTF-8.
std::string escaped(std::string_view text);

}  // namespace proflens
