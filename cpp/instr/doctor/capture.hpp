#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/diagnostics/place.hpp"

namespace proflens {

/// A binary profile that was printed as text, as a device does on its console.
struct Capture {
  enum Encoding { Hex, Base64, IntelHex };

  Encoding encoding;
  std::string bytes;
  /// The line on which it begins.
  ByteRange first_line;
  /// Whether other lines stand around or among those of the profile.
  bool has_log_lines = false;
};

/// Looks for lines that spell a magic number, and decodes those and all that are laid out alike.
/// They may have a prefix, such as an address or a time stamp.
std::optional<Capture> find_capture(std::string_view text);

}  // namespace proflens
