#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string_view>

#include "bytes/buffer.hpp"
#include "bytes/sink.hpp"
#include "merge/account.hpp"
#include "merge/raw_merger.hpp"
#include "merge/record_store.hpp"
#include "merge/trace_pool.hpp"

namespace proflens {

struct MergeInput {
  /// Each input of a merge has its own, and a merger takes them in rising order.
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
  void write(Sink& out) const;
};

/// Fails if a merge cannot be run with these.
Result<> check_options(const MergeOptions& options);
/// Reads a weight as the user typed it.
Result<uint64_t> parse_weight(std::string_view text);

/// Merges inputs as they stream by. The result depends only on the set of inputs, so threads can
/// each fill a merger of their own, and one can then absorb the others.
class Merger {
 public:
  /// The options must have been checked.
  explicit Merger(const MergeOptions& options);
  Merger(const Merger&) = delete;
  Merger& operator=(const Merger&) = delete;

  /// Adds all of the file or none of it.
  const InputAccount& add(const MergeInput& input, Bytes file);
  /// For an input whose bytes the host could not hand over.
  const InputAccount& reject(const MergeInput& input, uint64_t size, Diagnostic why);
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
  Merged finish();

  uint64_t recognised_runs() const { return raw_.recognised_runs(); }

 private:
  InputAccount& open_account(const MergeInput& input, uint64_t size);
  bool try_raw(const MergeInput& input, Bytes file, InputAccount& account);
  void add_examined(const MergeInput& input, Examination file, InputAccount& account);
  void add_profile(InputId input, const Profile& profile);
  void add_salvaged(InputId input, Salvage& salvage);
  bool admit(InputAccount& account, Contents contents);

  MergeOptions options_;
  RecordStore store_;
  RawMerger raw_;
  TracePool traces_;
  std::set<NameId> vtable_names_;
  InputAccounts inputs_;
  std::map<InputId, Salvage> waiting_for_names_;
  Buffer inflated_;
};

}  // namespace proflens
