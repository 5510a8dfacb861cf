#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "workspace/measurement.hpp"

namespace proflens {

/// The programs among some inputs, and which runs belong to which.
class ProgramSet {
 public:
  /// Each reading of a program opens it anew, so that only one's sections are in memory at a time.
  using Open = std::function<std::unique_ptr<ByteSource>()>;

  struct Program {
    std::string name;
    uint64_t size = 0;
    bool is_found = false;
    Open open;
    /// Without their sections' contents. Empty if the file could not be read.
    std::vector<program::Image> images;
    Findings findings;
    std::vector<std::string> runs;

    bool has_mapping() const;
    bool is_instrumented() const;
    bool has_build_id() const;
  };

  /// A found one that is not instrumented and linked is set aside. Returns whether it is kept.
  bool add(std::string name, bool is_found, Open open);

  /// The error for a profile with these binary ids, if it is certain that no program wrote it.
  std::optional<Diagnostic> why_foreign(std::span<const std::string> binary_ids) const;
  /// For a merged profile that has the ids of some programs and of others too.
  std::optional<Diagnostic> why_partly_foreign(const InputAccount& input) const;
  /// Gives each program its runs.
  void attribute(const InputAccounts& inputs);
  /// Says of each program without a mapping why it has none, or sets it aside if it has no bearing.
  /// That of one with counters has the given severity, or is not said.
  void sort_out_unmapped(std::optional<Severity> severity);
  /// A found file that could not be read is reported if it may be the program of some run.
  void sort_out_unreadable(const InputAccounts& inputs);

  std::vector<Program>& programs() { return programs_; }
  const std::vector<SetAsideFile>& set_aside() const { return set_aside_; }

 private:
  bool has_mapped_twin(const Program& program) const;
  void index_build_ids(size_t program);

  std::vector<Program> programs_;
  /// Found ones that could not be read. One may be why a run seems to have no program.
  std::vector<Program> unreadable_;
  std::vector<SetAsideFile> set_aside_;
  std::multimap<std::string, size_t> by_build_id_;
  /// An object has no build id, and can be a part of any program.
  bool has_objects_ = false;
};

}  // namespace proflens
