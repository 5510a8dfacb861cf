#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "instr/merge/program_cache.hpp"
#include "instr/merge/raw_check.hpp"
#include "instr/merge/record_store.hpp"
#include "instr/merge/trace_pool.hpp"

namespace proflens {

/// Adds up inputs that have been checked and accepted. Nothing here can fail, and nothing locks.
class Accumulator {
 public:
  /// The options must outlive it.
  explicit Accumulator(const MergeOptions& options) : options_(options), traces_(options) {}

  /// With `cache_programs`, further runs of the file's new programs will be recognised.
  void add_raw(std::vector<CheckedPart> parts, InputId input, uint64_t weight, bool cache_programs);
  /// Its functions and vtable names.
  void add_profile(const Profile& profile, InputId input, uint64_t weight);
  void absorb(Accumulator& other);
  /// Adds up the records that then have one name. The cache must have been flushed.
  void respell(const Respelling& respelling);

  /// Brings the store up to date, and empties the cache. Checked parts that point into it are void.
  void flush_cache();
  void flush_cache_if_full();

  const ProgramCache& cache() const { return cache_; }
  /// It lacks the further runs of cached programs until `flush_cache`.
  RecordStore& store() { return store_; }
  NameTable& names() { return store_.names(); }
  TracePool& traces() { return traces_; }
  const std::set<NameId>& vtable_names() const { return vtable_names_; }
  /// How many profiles were found in the cache instead of decoded.
  uint64_t recognised_runs() const { return recognised_runs_; }

 private:
  /// The program of each profile in one file.
  using Programs = std::vector<const KnownProgram*>;

  /// Files with the same programs have the same records, so the store is told of only the first.
  struct AlikeFiles {
    InputId first_input = 0;
    /// The others, which it counts when the cache is flushed.
    uint32_t uncounted_inputs = 0;
  };

  /// Returns whether the program went into the cache.
  bool add_first_run(CheckedPart& part, uint64_t weight, bool cache_program);
  /// Tells the store which records and translation units this input has.
  void note_input(InputId input, Programs programs, bool are_cached);

  const MergeOptions& options_;
  RecordStore store_;
  TracePool traces_;
  std::set<NameId> vtable_names_;
  ProgramCache cache_;
  std::map<Programs, AlikeFiles> alike_files_;
  uint64_t recognised_runs_ = 0;
};

}  // namespace proflens
