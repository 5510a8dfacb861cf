#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "instr/formats/raw/counter_scan.hpp"
#include "instr/formats/raw/expansion.hpp"
#include "instr/formats/raw/program.hpp"
#include "instr/formats/raw/value_data.hpp"

namespace proflens::raw {

/// The part of a profile that differs from one run of a program to the next, checked.
struct RunData {
  ValueData values;
  CounterScan scan;
};

/// Goes through the profiles of a raw file: their headers, their binary ids and the gaps between.
/// Each takes two calls. Between them the caller finds the part's Program, which it may know
/// already or else get from `read_program`.
class PartWalk {
 public:
  PartWalk(Bytes file, const Signature& signature, ReadContext& context,
           std::vector<std::string>& binary_ids)
      : file_(file), signature_(signature), context_(context), binary_ids_(binary_ids) {}

  bool at_end() const { return next_start_ >= file_.size(); }
  /// Checks the next header, and that the file has the sections which it declares. A part with
  /// only counters gets its records from the context's source.
  Result<Part> begin_part();
  /// Checks the part's counters and value data, and moves on to the next.
  Result<RunData> finish_part(const Part& part, const Program& program, const NameTable& names);

 private:
  Bytes file_;
  Signature signature_;
  ReadContext& context_;
  std::vector<std::string>& binary_ids_;
  Expansion expansion_;
  uint64_t next_start_ = 0;
};

/// Where a further profile would start, after one that ends here.
uint64_t next_part_start(Bytes file, uint64_t end);

}  // namespace proflens::raw
