#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics/findings.hpp"
#include "base/releases.hpp"

namespace proflens::paths {

using Variables = std::map<std::string, std::string, std::less<>>;

inline constexpr std::string_view kProfileFile = "LLVM_PROFILE_FILE";
inline constexpr std::string_view kGcovPrefix = "GCOV_PREFIX";
inline constexpr std::string_view kGcovPrefixStrip = "GCOV_PREFIX_STRIP";
inline constexpr std::string_view kTmpdir = "TMPDIR";

inline std::optional<std::string> value_of(const Variables& environment, std::string_view name) {
  const auto found = environment.find(name);
  return found == environment.end() ? std::nullopt : std::optional(found->second);
}

/// How a program was built and is run.
struct Question {
  /// One flag, or a whole command line.
  std::string flags;
  /// The path that a program built for gcov holds. With it, `flags` only names the compiler.
  std::optional<std::string> gcda;
  /// The argument of `__llvm_profile_set_filename`. Empty stands for a null pointer.
  std::optional<std::string> set_filename;
  Variables environment;
  /// Without one, a relative path stays relative.
  std::string cwd;
  /// Of the compiler and its runtime; the newest if null.
  const Release* release = nullptr;
  /// The runtime is patched to apply GCOV_PREFIX to the compiled-in path.
  bool relocating_runtime = false;
};

enum class Source { Call, Environment, Flag, Program, Default };

/// What a setting does, or why it does nothing. report.cpp has the words for each.
enum class Effect {
  Used,
  Relocates,
  Rejected,
  ReplacedByCall,
  OutrankedByVariable,
  OutrankedByFlag,
  OnlyLinks,
  Empty,
  InContinuousMode,
  OnlyForGcda,
  OnlyForRaw,
  OnlyForCompiledPath,
  NoPrefix,
  NotAPositiveNumber,
};

struct Setting {
  Source source;
  /// As the user would write it.
  std::string text;
  Effect effect;
};

inline std::string call_text(const std::string& argument) {
  return "__llvm_profile_set_filename(" + (argument.empty() ? "NULL" : '"' + argument + '"') + ")";
}

/// Stands in a path for what only the running program knows.
struct Placeholder {
  enum Kind { ProcessId, Host, Signature, PoolSlot, BinaryId };

  Kind kind;
  std::string text;
};

struct Answer {
  const Release* release;
  /// Absent if nothing is written; an error then says why.
  std::optional<std::string> path;
  bool is_relative = false;
  /// The pattern in force at exit, which a .gcda path is not.
  std::optional<std::string> pattern;
  std::vector<Placeholder> placeholders;
  /// The strongest first.
  std::vector<Setting> settings;
  /// Created at start-up and never filled.
  std::vector<std::string> empty_files;
  Findings findings;
};

}  // namespace proflens::paths
