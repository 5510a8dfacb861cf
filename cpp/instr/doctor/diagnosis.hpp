#pragma once

#include <optional>
#include <string>
#include <vector>

#include "instr/doctor/reading.hpp"

namespace proflens {

/// Which bytes of a damaged file are still as they were written.
struct IntactBytes {
  /// Stretches that each begin with a header. None, if nothing can be trusted.
  std::vector<ByteRange> pieces;
  /// Stretches inside those whose content is unknown, in order.
  std::vector<ByteRange> holes;
};

/// The cause behind a reader's fault.
struct Diagnosis {
  Diagnostic cause;
  IntactBytes intact;
  /// The file as it was before, if the damage can be undone.
  std::optional<std::string> original;
};

/// Whether a raw file that was read to its end should see the doctor all the same.
bool has_suspicious_end(const FileInfo& info, uint64_t size);

/// Nothing if the reader's own fault is the best account there is.
std::optional<Diagnosis> diagnose(const Reading& reading);

}  // namespace proflens
