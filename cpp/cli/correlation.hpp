#pragma once

#include <deque>
#include <string>
#include <vector>

#include "cli/program_file.hpp"
#include "input/found_files.hpp"
#include "program/correlation/correlator.hpp"

namespace proflens::cli {

/// The files in which a command looks for the records of runs that hold only counters.
class Correlation {
 public:
  /// Takes the values of `--binary-file` and `--debug-info`. Throws if one is no program.
  explicit Correlation(const std::vector<std::string>& flagged);

  /// Takes an input that the user named, and says so, if it is a program.
  bool add_if_program(const std::string& path);
  void add_found(const std::vector<SetAsideFile>& files);

  const program::Correlator& correlator() const { return correlator_; }
  /// Removes those that gave a run its records.
  void drop_used(std::vector<SetAsideFile>& files) const;

 private:
  void add_named(const std::string& path);

  std::deque<ProgramFile> files_;
  program::Correlator correlator_;
};

}  // namespace proflens::cli
