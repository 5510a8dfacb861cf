#pragma once

#include <regex.h>

#include <memory>
#include <string>
#include <string_view>

#include "base/diagnostics/result.hpp"
#include "instr/merge/account.hpp"

namespace proflens {

/// `--function` and `--no-function`, which may match anywhere in a stored name.
class NameFilter {
 public:
  static Result<NameFilter> compile(const MergeOptions& options);

  bool accepts(std::string_view name) const;

 private:
  struct Free {
    void operator()(regex_t* pattern) const;
  };
  using Pattern = std::unique_ptr<regex_t, Free>;

  static Result<Pattern> compile(const std::string& text);

  Pattern wanted_;
  Pattern unwanted_;
};

/// Removes the functions that the name filters and `sparse` leave out. A name's records must be
/// adjacent, and go or stay together.
void select_functions(const MergeOptions& options, Profile& profile, Account& account);

}  // namespace proflens
