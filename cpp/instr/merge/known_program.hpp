#pragma once

#include <ankerl/unordered_dense.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/bytes/threads.hpp"
#include "instr/merge/checked_run.hpp"
#include "instr/merge/hash_scheme.hpp"
#include "instr/merge/program_identity.hpp"
#include "instr/merge/record_store.hpp"
#include "instr/merge/run_values.hpp"

namespace proflens {

/// A program whose records and names are decoded. A further run of it is a comparison with the
/// first, and an addition of its whole counters section.
class KnownProgram {
 public:
  KnownProgram(const raw::Part& part, raw::Program program, const NameTable& names,
               const Threads& threads);
  KnownProgram(const KnownProgram&) = delete;
  KnownProgram& operator=(const KnownProgram&) = delete;

  /// Equal for runs of one program, and rarely otherwise.
  static uint64_t fingerprint(const raw::Part& part);
  /// About how much memory it takes, if it was kept.
  uint64_t kept_size() const;
  /// Succeeds if the part has the same records and names, and so would pass the same checks.
  std::optional<Relocation> recognise(const raw::Part& part) const;

  const raw::Program& program() const { return program_; }
  uint32_t version() const { return first_.version(); }
  const ProgramIdentity& identity() const { return identity_; }
  const HashEvidence& hashes() const { return hashes_; }
  /// The store's record for each of the program's, once a run was added.
  const std::vector<RecordId>& records() const { return records_; }

  /// If it is to be kept, it copies what it needs of the run, to outlive that file.
  void add_first(const CheckedRun& run, uint64_t weight, bool is_kept, RecordStore& store);
  void add_further(const CheckedRun& run, uint64_t weight, RecordStore& store);
  /// Moves the sums of further runs into the store.
  void flush(RecordStore& store);

 private:
  void keep();
  void flush_counters(RecordStore& store);
  void add_record_by_record(const raw::Part& part, uint64_t weight, RecordStore& store);
  bool add_whole_sections(const CheckedRun& run, uint64_t weight, RecordStore& store);
  bool has_same_header(const raw::Part& part) const;

  /// Once kept, it has only the sections that are compared.
  raw::Part first_;
  std::vector<uint8_t> kept_bytes_;
  raw::Program program_;
  const Threads& threads_;
  ProgramIdentity identity_;
  HashEvidence hashes_;
  std::vector<RecordId> records_;
  /// Set by the first run that is added.
  std::optional<RunValues> values_;

  std::vector<uint64_t> counter_sums_;
  /// No sum is larger.
  uint64_t sum_bound_ = 0;
  std::vector<uint8_t> bitmap_union_;
};

}  // namespace proflens
