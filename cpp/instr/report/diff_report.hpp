#pragma once

#include <cstdint>
#include <string>

#include "base/bytes/sink.hpp"
#include "instr/compare/diff.hpp"
#include "instr/doctor/examination.hpp"

namespace proflens {

/// What `proflens diff` prints.
struct DiffReport {
  const Examination& before;
  const Examination& after;
  const Diff& diff;
  const Findings& verdict;
  /// How many functions each list shows.
  uint64_t top;
  /// The functions whose names contain this get their counters side by side.
  std::string function;

  void write_text(bool colour, Sink& out) const;
  void write_json(Sink& out) const;
};

}  // namespace proflens
