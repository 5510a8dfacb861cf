#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics/result.hpp"
#include "paths/path_syntax.hpp"
#include "paths/question.hpp"

namespace proflens::paths {

/// GCOV_PREFIX and GCOV_PREFIX_STRIP, as the runtime reads them.
class GcovPrefix {
 public:
  /// GCC's runtime strips without a prefix too, and LLVM's does not.
  explicit GcovPrefix(const Variables& environment, bool is_gcc = false);

  bool is_set() const { return prefix_ && !prefix_->empty(); }
  /// The path under the prefix, less its leading directories. The file's name always stays.
  Result<std::string> apply(std::string_view path, PathSyntax syntax) const;
  /// Adds those of the two that are set. `effect` is theirs unless their own values void them.
  void list(Effect effect, std::vector<Setting>& settings) const;

 private:
  std::optional<std::string> prefix_;
  std::optional<std::string> strip_;
  int64_t levels_ = 0;
  bool strips_alone_ = false;
};

}  // namespace proflens::paths
