#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "base/bytes/sink.hpp"
#include "base/bytes/threads.hpp"
#include "instr/merge/account.hpp"
#include "instr/merge/accumulator.hpp"
#include "instr/merge/intake.hpp"

namespace proflens {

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
///
/// The Intake decides what goes in, and the Accumulator adds it up. At the end, the merger judges
/// the sums and makes the output of them.
class Merger {
 public:
  /// The options must have been checked.
  explicit Merger(const MergeOptions& options, const Threads& threads = kOneThread);
  Merger(const Merger&) = delete;
  Merger& operator=(const Merger&) = delete;

  /// Adds all of the file or none of it.
  void add(const MergeInput& input, Bytes file) { intake_.add(input, file); }
  /// For an input that the caller has found fault with.
  void reject(const MergeInput& input, uint64_t size, Diagnostic why, FileInfo info = {}) {
    intake_.reject(input, size, std::move(why), std::move(info));
  }
  /// For an earlier merge of the other inputs.
  void leave_out(const MergeInput& input, uint64_t size) { intake_.leave_out(input, size); }
  /// Finishes what was put off, which `absorb` and `finish` otherwise do.
  void settle() { sums_.flush_cache(); }
  void absorb(Merger& other);
  /// Whether a salvaged input has functions whose names no input so far has given.
  bool lacks_names() { return intake_.lacks_names(); }
  /// Takes a file's names for such functions, and none of its counts.
  Result<> borrow_names(Bytes file) { return intake_.borrow_names(file); }
  /// Ends the merger with the plain sums, as a dry run needs them.
  Merged sum_up();
  /// Ends the merger with what the options ask for.
  Merged finish(std::vector<SetAsideFile> set_aside = {});

  uint64_t recognised_runs() const { return sums_.recognised_runs(); }

 private:
  MergeOptions options_;
  Accumulator sums_;
  Intake intake_;
};

}  // namespace proflens
