#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "instr/merge/merger.hpp"
#include "workspace/host_failure.hpp"

namespace proflens {

/// One merge, for a page: inputs arrive in a reused buffer, and answers are JSON.
class MergeJob {
 public:
  /// `llvm` names the release that will read the output, or is empty.
  MergeJob(MergeOptions options, const std::string& llvm);

  /// False if the options are invalid, which `finish` then reports, or once it has been called.
  bool takes_inputs() const { return merger_.has_value(); }

  /// Room for the next input. Nothing if memory is short.
  std::optional<std::span<uint8_t>> reserve(uint64_t size);
  /// Takes the bytes that the host has put there. `weight` is in decimal.
  void add(const std::string& name, const std::string& weight, bool is_last);
  void reject(const std::string& name, uint64_t size, Diagnostic why);
  /// For a file that was found beside the inputs. The size is as JavaScript has it.
  void set_aside(const std::string& name, double size) {
    set_aside_.push_back({name, static_cast<uint64_t>(size)});
  }
  /// Whether a salvaged input has functions that some other file's names could save.
  bool lacks_names() { return merger_ && merger_->lacks_names(); }
  /// Takes the names, and no counts, from the bytes that the host has put there, if they have any.
  bool borrow_names() { return merger_ && merger_->borrow_names(input_.bytes()); }
  /// Ends the merge and returns its account.
  std::string finish();
  /// Writes the output, if `finish` gave one.
  void write(Sink& out) const;

 private:
  std::optional<Merger> merger_;
  Merged merged_;
  std::vector<SetAsideFile> set_aside_;
  Buffer input_;
  InputId next_input_ = 0;
};

}  // namespace proflens
