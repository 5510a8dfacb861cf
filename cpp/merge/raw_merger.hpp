#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "formats/name_reader.hpp"
#include "merge/contents.hpp"
#include "merge/known_program.hpp"

namespace proflens {

/// Adds raw files to a store without making a Profile of each, and remembers their programs.
class RawMerger {
 public:
  RawMerger(RecordStore& store, uint64_t cache_bytes)
      : store_(store), names_(store.names()), cache_bytes_(cache_bytes) {}

  /// Checks the whole file and adds nothing. `is_last` spares remembering it.
  Result<Contents> check(Bytes file, const Signature& signature, ReadContext& context,
                         bool is_last);
  /// Adds the file that was last checked, whose bytes must still be there.
  void add(InputId input, uint64_t weight, std::set<NameId>& vtable_names);
  /// Brings the store up to date, and forgets all programs.
  void flush();

  /// How many profiles were recognised instead of decoded.
  uint64_t recognised_runs() const { return recognised_runs_; }

 private:
  struct Pending {
    CheckedRun run;
    KnownProgram* program;
    /// Set if the program was not known before.
    std::unique_ptr<KnownProgram> fresh;
  };

  Result<> identify(Pending& pending);

  RecordStore& store_;
  NameReader names_;
  std::vector<Pending> pending_;
  bool remember_ = false;

  std::multimap<uint64_t, std::unique_ptr<KnownProgram>> programs_;
  /// The series of programs that files have been made of.
  std::set<std::vector<const KnownProgram*>> noted_files_;
  uint64_t cache_bytes_;
  uint64_t cached_bytes_ = 0;
  uint64_t recognised_runs_ = 0;
};

}  // namespace proflens
