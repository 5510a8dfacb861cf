#pragma once

#include <optional>
#include <string_view>

#include "base/pattern.hpp"
#include "instr/merge/account.hpp"

namespace proflens {

/// `--function` and `--no-function`, which may match anywhere in a stored name.
class NameFilter {
 public:
  static Result<NameFilter> compile(const MergeOptions& options);

  bool accepts(std::string_view name) const;

 private:
  std::optional<Pattern> wanted_;
  std::optional<Pattern> unwanted_;
};

/// Removes the functions that the name filters and `sparse` leave out. A name's records must be
/// adjacent, and go or stay together.
void select_functions(const MergeOptions& options, Profile& profile, Account& account);

}  // namespace proflens
