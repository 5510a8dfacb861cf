#pragma once

#include <cstdint>

#include "instr/formats/raw/program.hpp"

namespace proflens {

/// Whether this is the NameRef of a function that each program of a test suite defines for itself,
/// such as `main` or `setUp`.
bool is_program_hook(uint64_t name_ref);

/// Tells a further build of one program from another program with the same libraries.
class ProgramIdentity {
 public:
  ProgramIdentity() = default;
  ProgramIdentity(const raw::Program& program, const NameTable& names);

  /// Joins the identity of a library in the same file.
  void add(const ProgramIdentity& other);
  /// False in doubt, as for two programs whose own files have nothing but a `main`.
  bool is_same_program(const ProgramIdentity& other) const;

  bool operator==(const ProgramIdentity&) const = default;

 private:
  bool has_hooks_ = false;
  /// Sums of NameRefs: of the other functions in the files that have hooks, and of all functions.
  uint64_t own_names_ = 0;
  uint64_t all_names_ = 0;
};

}  // namespace proflens
