#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "merge/merger.hpp"
#include "workspace/host_failure.hpp"

namespace proflens {

/// One merge, for a page: inputs arrive in a reused buffer, and answers are JSON.
class MergeJob {
 public:
  explicit MergeJob(const MergeOptions& options);

  /// Room for the next input. Nothing if memory is short.
  std::optional<std::span<uint8_t>> reserve(uint64_t size);
  /// Takes these bytes of that room as an input, so that one read can bring many small files.
  /// `weight` is as the user typed it.
  void add(const std::string& name, ByteRange bytes, const std::string& weight, bool is_last);
  void reject(const std::string& name, uint64_t size, Diagnostic why);
  /// Ends the merge and returns its account.
  std::string finish();
  /// Writes the output, if `finish` gave one.
  void write(Sink& out) const;

 private:
  Result<> options_verdict_;
  std::optional<Merger> merger_;
  std::optional<Merged> merged_;
  Buffer input_;
  InputId next_input_ = 0;
};

}  // namespace proflens
