#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "instr/formats/raw/targets.hpp"
#include "instr/merge/checked_run.hpp"
#include "instr/merge/record_store.hpp"

namespace proflens {

/// Sums the value data of one program's runs. A site sees much the same values in every run, so
/// they are kept beside the site as addresses of the first run, and get their names only once.
class RunValues {
 public:
  /// A value that cannot be summed beside its site, and goes straight to the store.
  struct Leftover {
    ValueCount value;
    uint32_t record;
    uint32_t site;
    ValueKind kind;
  };
  using Leftovers = std::vector<Leftover>;

  RunValues(const CheckedRun& first_run, const raw::Program& program);

  /// Whether the addresses of a run's functions matter.
  bool has_call_sites() const { return has_call_sites_; }
  /// Needs no store, so another thread can add the run's counters meanwhile.
  [[nodiscard]] Leftovers add(const CheckedRun& run, uint64_t weight, const NameTable& names);
  /// In these two, `records` gives the store's record for each of the program's.
  static void add_to_store(const Leftovers& leftovers, std::span<const RecordId> records,
                           RecordStore& store);
  void flush(std::span<const RecordId> records, RecordStore& store);

 private:
  class Callees;
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Sum {
    /// A size, or an address as it was in the first run.
    uint64_t key;
    uint64_t count;
    uint32_t next;
    /// The record at that address, or kNone for a size.
    uint32_t callee;
  };

  Sum* sum_for(size_t site, ValueKind kind, uint64_t key);

  const raw::Program& program_;
  bool has_call_sites_ = false;
  raw::FunctionAddresses addresses_;
  /// For each site of the program, the start of a list through `sums_`.
  std::vector<uint32_t> first_sums_;
  std::vector<Sum> sums_;
};

}  // namespace proflens
