#pragma once

#include <vector>

#include "instr/model/profile.hpp"

namespace proflens {

/// For each name, whether any of its records has counts. A raw file has a record of an inline
/// function for the program and for each library, and the calls may all be counted in one of them.
std::vector<uint8_t> names_that_ran(const Profile& profile);

/// Which functions have run, by their names.
class Execution {
 public:
  /// The profile must outlive it.
  explicit Execution(const Profile& profile);

  bool has_run(const Function& function) const { return has_run_[function.name] != 0; }
  /// Whether it has not run, and is the first record with its name and hash.
  bool is_listed_as_never_run(const Function& function) const {
    return is_listed_[&function - first_];
  }

 private:
  const Function* first_;
  std::vector<uint8_t> has_run_;
  std::vector<bool> is_listed_;
};

}  // namespace proflens
