#pragma once

#include <cstdint>
#include <list>
#include <mutex>
#include <shared_mutex>
#include <string_view>
#include <utility>

#include "base/bytes/threads.hpp"
#include "instr/merge/account.hpp"
#include "instr/merge/accumulator.hpp"
#include "instr/merge/ledger.hpp"

namespace proflens {

struct MergeInput {
  /// Each input of a merge has its own.
  InputId id;
  std::string_view name;
  uint64_t weight = 1;
  /// A hint that saves time and memory.
  bool is_last = false;
};

/// Takes a merge's inputs in: checks each, has a bad one diagnosed or salvaged, hands what may go
/// in to the accumulator, and records the outcome. Merger describes the public calls.
class Intake {
 public:
  /// All three must outlive it.
  Intake(const MergeOptions& options, Accumulator& sums, const Threads& threads)
      : options_(options), sums_(sums), threads_(threads), name_reader_(sums.names(), threads) {}

  void add(const MergeInput& input, Bytes file);
  void reject(const MergeInput& input, uint64_t size, Diagnostic why, FileInfo info);
  void leave_out(const MergeInput& input, uint64_t size);
  bool lacks_names();
  Result<> borrow_names(Bytes file);
  void absorb(Intake& other);
  /// Adds the salvaged inputs that still wait for names, and says what became of every input.
  InputAccounts finish();

 private:
  /// The fast way in. These two return false, and add nothing, unless the raw file is sound.
  bool try_add_raw(const LedgerEntry& input, Bytes file, bool is_last);
  bool try_add_checked(LedgerEntry input, CheckedFile file, uint64_t size, bool cache_programs);

  void add_examined(LedgerEntry input, Examination file);
  void add_salvaged(LedgerEntry& input, Salvage& salvage);
  void add_profile(LedgerEntry& input, const Profile& profile);
  /// Refuses data that cannot be merged. Otherwise marks the input as merged and adds its traces.
  bool admit(LedgerEntry& input, InputMetadata metadata);

  const MergeOptions& options_;
  Accumulator& sums_;
  const Threads& threads_;
  NameReader name_reader_;
  Ledger ledger_;
  /// Salvaged inputs with functions whose names were lost. Any later input may have those.
  std::list<std::pair<LedgerEntry, Salvage>> waiting_for_names_;
  /// Shared while a run of a cached program is checked or added. Any other input may bring new
  /// names and programs, and so holds it alone.
  std::shared_mutex programs_lock_;
  /// Held as well while such a run is added.
  std::mutex sums_lock_;
};

}  // namespace proflens
