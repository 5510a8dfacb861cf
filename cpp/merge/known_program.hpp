#pragma once

#include <ankerl/unordered_dense.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "formats/raw/counter_scan.hpp"
#include "formats/raw/program.hpp"
#include "formats/raw/targets.hpp"
#include "formats/raw/value_data.hpp"
#include "merge/record_store.hpp"

namespace proflens {

/// How the functions of a run lie against those of the program's first run.
struct Relocation {
  uint64_t slide = 0;
  /// The records that did not move by the slide, as those in a shared library do not.
  std::vector<uint32_t> strays;
};

/// A part that has been checked in full, and not yet added.
struct CheckedRun {
  raw::Part part;
  Relocation relocation;
  raw::ValueData values;
  raw::CounterScan scan;
};

/// A program whose records and names are decoded. A further run of it is a comparison with the
/// first, and an addition of its whole counters section.
class KnownProgram {
 public:
  KnownProgram(const raw::Part& part, raw::Program program)
      : first_(part), program_(std::move(program)) {}

  /// Equal for runs of one program, and rarely otherwise.
  static uint64_t fingerprint(const raw::Part& part);
  /// Copies what it needs of the first run, to outlive that file. Returns its size in memory.
  uint64_t keep();
  /// Succeeds if the part has the same records and names, and so would pass the same checks.
  std::optional<Relocation> recognise(const raw::Part& part) const;

  const raw::Program& program() const { return program_; }
  /// The store's record for each of the program's, once a run was added.
  const std::vector<RecordId>& records() const { return records_; }

  void add(const CheckedRun& run, uint64_t weight, RecordStore& store);
  /// Moves the sums of further runs into the store.
  void flush(RecordStore& store);

 private:
  void add_record_by_record(const raw::Part& part, uint64_t weight, RecordStore& store);
  bool add_whole_sections(const CheckedRun& run, uint64_t weight, RecordStore& store);
  void add_values(const CheckedRun& run, uint64_t weight, RecordStore& store);
  bool has_same_header(const raw::Part& part) const;

  /// After `keep`, it has only the sections that are compared.
  raw::Part first_;
  std::vector<uint8_t> kept_bytes_;
  raw::Program program_;
  std::vector<RecordId> records_;
  bool has_call_sites_ = false;
  std::optional<raw::FunctionAddresses> addresses_;

  std::vector<uint64_t> counter_sums_;
  /// No sum is larger.
  uint64_t sum_bound_ = 0;
  std::vector<uint8_t> bitmap_union_;
};

}  // namespace proflens
