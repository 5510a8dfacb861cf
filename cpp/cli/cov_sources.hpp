#pragma once

#include <string>
#include <vector>

#include "base/pattern.hpp"
#include "cli/cov_command.hpp"

namespace proflens::cli {

/// Which sources llvm-cov's arguments choose, and where these are on this machine.
class CovSources {
 public:
  explicit CovSources(const CovCommand& command);

  /// Whether the arguments name some source that is not ignored.
  bool names_any() const { return !named_.empty(); }
  /// Those of the named sources that the mappings have, in the order of the arguments.
  std::vector<coverage::FileIndex> named_in(const coverage::Coverage& coverage) const;
  /// All that are not ignored.
  std::vector<coverage::FileIndex> all_in(const coverage::Coverage& coverage) const;
  std::string local_path(const std::string& mapped) const;

  /// Arguments that name nothing.
  const std::vector<std::string>& absent() const { return absent_; }

 private:
  struct Equivalence {
    std::string from;
    std::string to;
  };

  void collect(const std::string& argument);
  void add(const std::string& path);
  bool is_ignored(std::string_view path) const;

  std::vector<Pattern> ignored_;
  std::vector<Equivalence> equivalences_;
  /// Absolute.
  std::vector<std::string> named_;
  std::vector<std::string> absent_;
};

}  // namespace proflens::cli
