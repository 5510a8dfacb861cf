#pragma once

#include <string>

#include "base/bytes/bytes.hpp"
#include "base/diagnostics/diagnostic.hpp"

// What a link without names may say of a file's bytes. Any of them can be an address, or the text
// of some other file, unless it has passed a check that those would fail.
namespace proflens::link {

/// No release has a version near this, and four letters are far above it.
inline constexpr uint32_t kLargestSharedVersion = 255;

struct SharedHeader {
  /// As far as its fields are plausible, with zeros for those that nothing checks.
  std::string bytes;
  /// How long the file says that it is, at least. 0 if the header cannot be believed.
  uint64_t declared_size = 0;
};

/// `header` begins with a magic number, and may be cut short.
SharedHeader redact_header(Bytes header);

/// Takes out the private facts, and withholds hashes, counts, and any number that is too large to
/// be a place or a size in a file of this extent.
void redact(Diagnostic& diagnostic, uint64_t extent);

}  // namespace proflens::link
