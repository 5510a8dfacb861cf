#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>

#include "instr/merge/known_program.hpp"

namespace proflens {

/// The programs whose further runs need not be decoded.
class ProgramCache {
 public:
  struct Hit {
    KnownProgram* program;
    Relocation relocation;
  };

  /// The program that this part is a run of. Threads may look side by side.
  std::optional<Hit> find(const raw::Part& part) const;
  /// False if too many programs look like this part's at first sight.
  bool accepts(const raw::Part& part) const;
  /// Takes the program of this part, which must have kept its own copy of the sections.
  void insert(const raw::Part& part, std::unique_ptr<KnownProgram> program);
  /// Moves the sums that the programs hold into the store.
  void flush(RecordStore& store);

  uint64_t size_in_bytes() const { return bytes_; }

 private:
  /// By fingerprint.
  std::multimap<uint64_t, std::unique_ptr<KnownProgram>> programs_;
  uint64_t bytes_ = 0;
};

}  // namespace proflens
