#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "paths/build_steps.hpp"
#include "paths/question.hpp"

namespace proflens::paths {

/// Of the flags that instrument a program, the last of each kind counts.
enum class FlagKind {
  FrontEnd,
  Ir,
  ContextSensitive,
  ColdFunctions,
  RustCoverage,
  RustIr,
  SwiftCoverage,
  SwiftIr,
};

struct ProfileFlag {
  FlagKind kind;
  std::string text;
  /// What follows `=`, if anything does.
  std::optional<std::string> value;
  /// A later flag repeats or negates it.
  bool is_cancelled = false;
  Step step = Step::Any;
  /// Flags override and cancel each other only within one group: a command that compiles, the
  /// flags for any object, or those for linking.
  size_t group = 0;
};

enum class System { Unknown, Apple, Windows, Other };

/// All that some command lines say about profiles.
struct Flags {
  /// In the order given.
  std::vector<ProfileFlag> instrumenting;
  /// `-fprofile-instrument-path=`, which the driver's flags come down to.
  std::optional<std::string> exact_pattern;
  bool continuous = false;
  bool relocates_counters = false;
  bool correlates = false;
  /// Whether a command or a variable was seen to say how objects are compiled.
  bool tells_of_compiling = false;
  bool optimises = false;
  bool optimises_when_linking = false;
  bool uses_sample_profile = false;
  /// Absent if no compiler is named.
  std::optional<bool> is_gcc;
  std::optional<bool> has_binary_id;
  System system = System::Unknown;

  /// The flag that asks for .gcda files, if one does.
  std::string gcov_flag;
  std::optional<std::string> gcda;

  /// A tool that builds the program, and then runs it with LLVM_PROFILE_FILE set.
  std::string runner;
  /// The runtime's variables, where the line assigns them.
  Variables environment;
};

/// Words that do not bear on profiles are passed over.
Flags read_flags(std::string_view command_line);

}  // namespace proflens::paths
