#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "base/bytes/threads.hpp"
#include "instr/formats/name_reader.hpp"
#include "instr/merge/input_metadata.hpp"
#include "instr/merge/known_program.hpp"

namespace proflens {

/// Adds raw files to a store without making a Profile of each, and remembers their programs.
class RawMerger {
 public:
  struct Pending {
    CheckedRun run;
    KnownProgram* program;
    /// Set if the program was not known before.
    std::unique_ptr<KnownProgram> fresh;
  };

  /// It points into the file's bytes, and lasts until the next `check` or `flush`.
  struct CheckedFile {
    InputMetadata contents;
    std::vector<Pending> parts;
  };

  RawMerger(RecordStore& store, uint64_t cache_bytes, const Threads& threads)
      : store_(store),
        names_(store.names(), threads),
        threads_(threads),
        cache_bytes_(cache_bytes) {}

  /// Checks the whole file and adds nothing. `is_last` spares remembering it.
  Result<CheckedFile> check(Bytes file, const Signature& signature, ReadContext& context,
                            bool is_last);
  /// The same, but fails for a program that is not known. Threads may do this side by side, and
  /// beside one that adds such a file.
  Result<CheckedFile> check_known(Bytes file, const Signature& signature,
                                  ReadContext& context) const;
  void add(std::vector<Pending> parts, InputId input, uint64_t weight,
           std::set<NameId>& vtable_names);
  /// Brings the store up to date, and forgets all programs.
  void flush();

  /// How many profiles were recognised instead of decoded.
  uint64_t recognised_runs() const { return recognised_runs_; }

 private:
  struct NotedFiles {
    InputId first_input = 0;
    /// Those that the store has not been told of.
    uint32_t uncounted_inputs = 0;
  };

  using Decode = std::function<Result<raw::Program>(const raw::Part&)>;

  Result<CheckedFile> check_parts(Bytes file, const Signature& signature, ReadContext& context,
                                  const Decode& decode) const;
  Result<> identify(Pending& pending, const Decode& decode) const;
  /// Whether the program is kept.
  bool add_fresh(Pending& pending, uint64_t weight);

  RecordStore& store_;
  NameReader names_;
  const Threads& threads_;
  bool remember_ = false;

  std::multimap<uint64_t, std::unique_ptr<KnownProgram>> programs_;
  /// By the series of programs that they are made of.
  std::map<std::vector<const KnownProgram*>, NotedFiles> noted_files_;
  uint64_t cache_bytes_;
  uint64_t cached_bytes_ = 0;
  uint64_t recognised_runs_ = 0;
};

}  // namespace proflens
