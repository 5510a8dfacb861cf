#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "formats/raw/targets.hpp"
#include "merge/checked_run.hpp"
#include "merge/record_store.hpp"

namespace proflens {

/// Sums the value data of one program's runs. A site sees much the same values in every run, so
/// they are kept beside the site as addresses of the first run, and get their names only once.
class RunValues {
 public:
  /// By the first `add`, `records` must give the store's record for each of the program's.
  RunValues(const raw::Part& first_run, const raw::Program& program,
            const std::vector<RecordId>& records);

  /// Whether the addresses of a run's functions matter.
  bool has_call_sites() const { return has_call_sites_; }
  void add(const CheckedRun& run, uint64_t weight, RecordStore& store);
  void flush(RecordStore& store);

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
  uint64_t name_ref_of(uint32_t callee, RecordStore& store) const;

  const raw::Program& program_;
  const std::vector<RecordId>& records_;
  bool has_call_sites_ = false;
  raw::FunctionAddresses addresses_;
  /// For each site of the program, the start of a list through `sums_`.
  std::vector<uint32_t> first_sums_;
  std::vector<Sum> sums_;
};

}  // namespace proflens
