#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "sample/examination.hpp"
#include "sample/merge/options.hpp"
#include "sample/merge/output.hpp"
#include "sample/model/builder.hpp"

namespace proflens::sample {

/// Adds up sample profiles, and keeps only the sum. The result does not depend on their order.
class Merger {
 public:
  explicit Merger(MergeOptions options) : options_(std::move(options)) {}
  Merger(const Merger&) = delete;
  Merger& operator=(const Merger&) = delete;

  /// The file must have been read. Of several that a finding could name, it names the one with the
  /// lowest `number`.
  void add(uint32_t number, std::string_view name, Examination file, uint64_t weight);

  /// Ends the merger. Without an output, the findings have an error.
  std::optional<Output> finish(Findings& findings);

 private:
  struct Input {
    std::string name;
    uint32_t traits = 0;
    bool has_functions = false;
    bool is_extbinary = false;
  };

  void judge_inputs(Findings& findings) const;
  void apply_options();

  MergeOptions options_;
  std::map<uint32_t, Input> inputs_;
  InputReaders readers_;
  Profile sums_;
  std::optional<Builder> builder_;
};

}  // namespace proflens::sample
