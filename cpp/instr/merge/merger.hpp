#pragma once

#include <cstdint>
#include <list>
#include <mutex>
#include <set>
#include <shared_mutex>
#include <string_view>
#include <utility>

#include "base/bytes/buffer.hpp"
#include "base/bytes/sink.hpp"
#include "base/bytes/threads.hpp"
#include "instr/merge/account.hpp"
#include "instr/merge/ledger.hpp"
#include "instr/merge/raw_merger.hpp"
#include "instr/merge/record_store.hpp"
#include "instr/merge/trace_pool.hpp"

namespace proflens {

struct MergeInput {
  /// Each input of a merge has its own.
  InputId id;
  std::string_view name;
  uint64_t weight = 1;
  /// A hint that saves time and memory.
  bool is_last = false;
};

struct Merged {
  Account account;
  Profile profile;

  /// The account must have an output.
  void write(Sink& out, const Threads& threads = kOneThread) const;
};

/// Fails if a merge cannot be run with these.
Result<> check_options(const MergeOptions& options);
/// Reads a weight as the user typed it.
Result<uint64_t> parse_weight(std::string_view text);

/// Merges inputs as they stream by. The result depends only on the set of inputs, so threads can
/// `add` and `reject` side by side, and one merger can absorb others.
class Merger {
 public:
  /// The options must have been checked.
  explicit Merger(const MergeOptions& options, const Threads& threads = kOneThread);
  Merger(const Merger&) = delete;
  Merger& operator=(const Merger&) = delete;

  /// Adds all of the file or none of it.
  void add(const MergeInput& input, Bytes file);
  /// For an input whose bytes the host could not hand over.
  void reject(const MergeInput& input, uint64_t size, Diagnostic why);
  /// Finishes what was put off, which `absorb` and `finish` otherwise do.
  void settle() { raw_.flush(); }
  void absorb(Merger& other);
  /// Whether a salvaged input has functions whose names no input so far has given.
  bool lacks_names();
  /// Takes a file's names for such functions, and none of its counts.
  Result<> borrow_names(Bytes file);
  /// Ends the merger with the plain sums, as a dry run needs them.
  Merged sum_up();
  /// Ends the merger with what the options ask for.
  Merged finish(std::vector<SetAsideFile> set_aside = {});

  uint64_t recognised_runs() const { return raw_.recognised_runs(); }

 private:
  bool try_raw(const LedgerEntry& input, Bytes file, bool is_last);
  void add_checked(LedgerEntry input, RawMerger::CheckedFile file, ReadContext context);
  void add_examined(LedgerEntry input, Examination file);
  void add_profile(LedgerEntry& input, const Profile& profile);
  void add_salvaged(LedgerEntry& input, Salvage& salvage);
  bool admit(LedgerEntry& input, InputMetadata contents);
  /// Adds up the records that then have one name.
  void respell(const Respelling& respelling);

  MergeOptions options_;
  RecordStore store_;
  RawMerger raw_;
  TracePool traces_;
  std::set<NameId> vtable_names_;
  Ledger ledger_;
  std::list<std::pair<LedgerEntry, Salvage>> waiting_for_names_;
  /// Shared while a further run of a known program is checked or added. Any other input may bring
  /// new names and programs, and so has the merger to itself.
  std::shared_mutex programs_lock_;
  /// Held as well while such a run is added.
  std::mutex sums_lock_;
};

}  // namespace proflens
