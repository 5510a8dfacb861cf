#pragma once

#include <cstdint>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "instr/model/profile.hpp"

namespace proflens {

/// The functions of a damaged file whose records and counters are whole.
struct Salvage {
  struct Unnamed {
    size_t function;
    uint64_t name_ref;
    bool is_incomplete;
  };

  Profile profile;
  /// Functions of the profile that still have kNoName for a name.
  std::vector<Unnamed> unnamed;
  /// Named functions without their value data or bitmap.
  uint64_t incomplete = 0;
  uint64_t lost = 0;
  /// Set if the file does not say how many functions it had.
  bool may_have_lost_more = false;

  uint64_t recovered() const { return profile.functions.size() - unnamed.size(); }
  void take_names_from(const NameTable& names);
  /// What a salvage would give.
  Diagnostic prospect() const;
  /// Gives up on the functions that have no name, and says what came of it all.
  Diagnostic conclude();
};

}  // namespace proflens
