#pragma once

#include <set>

#include "instr/merge/account.hpp"
#include "workspace/measurement.hpp"

namespace proflens {

/// How grave the user takes each code to be.
struct Severities {
  /// Their warnings are notes. An error stays one, since its file cannot be used.
  std::set<Code> allowed;
  /// Their notes and warnings are errors.
  std::set<Code> denied;

  void apply(Findings& findings) const;
  /// A merge with a denied finding loses its output.
  void apply(Account& account) const;
  void apply(Measurement& measurement) const;
};

}  // namespace proflens
