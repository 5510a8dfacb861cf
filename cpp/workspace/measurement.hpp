#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics/findings.hpp"
#include "coverage/model.hpp"
#include "input/found_files.hpp"
#include "instr/merge/account.hpp"
#include "program/document.hpp"
#include "program/dwarf/sections.hpp"

namespace proflens {

struct MeasureOptions {
  /// Takes the place of the directory in which each object was compiled.
  std::optional<std::string> compilation_dir;
  /// Which image to take of a universal file, by llvm-cov's names: one for all programs, or one
  /// for each. Without any, the first whose hashes the profile has.
  std::vector<std::string> architectures;
  /// Whether a profile whose build id is that of none of the programs is left out, as an error.
  bool checks_build_ids = true;
  /// llvm-cov takes only the first of a function's variants, leaves out one that never ran while a
  /// namesake did, and passes over programs without a mapping.
  bool is_as_llvm_cov = false;
  /// If not, having no profile means that nothing ran.
  bool needs_profile = true;
  /// If not, a program may be meant for optimisation, and a lack of mappings is no error.
  bool needs_mapping = true;
  /// If not, functions have no decisions, which saves time where MC/DC is not shown.
  bool needs_decisions = true;
  /// For runs that are correlated by compressed debug info.
  program::dwarf::Unzstd unzstd = nullptr;
  /// Gives a source's path without symbolic links, if the host has the file. Paths that lead to one
  /// file are then one source.
  std::function<std::optional<std::string>(const std::string& path)> real_path;
};

/// What became of the programs and the profiles that were given.
struct Measurement {
  /// Absent if nothing could be measured. Some diagnostic is then an error.
  std::optional<coverage::Coverage> coverage;
  /// Each with its diagnostics, and with the profiles that have its build id.
  std::vector<json::ProgramReport> programs;
  /// Those diagnostics as values, in the same order.
  std::vector<Findings> program_findings;
  /// Of the merge of the profiles. It lists the files that were set aside.
  Account account;
  /// About all the inputs together.
  Findings findings;

  bool reaches(Severity severity) const;
  /// Those that are stale or damaged.
  uint64_t functions_left_out() const;
};

}  // namespace proflens
