#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics/result.hpp"
#include "paths/flags.hpp"
#include "paths/path_syntax.hpp"

namespace proflens::paths {

/// The name that the compiler stores in the program for its profile.
struct CompiledName {
  /// The flag that decides it.
  std::string flag;
  /// Absent if the compiler leaves the name to the runtime.
  std::optional<std::string> pattern;
  /// The other flags, and why each has no say.
  std::vector<std::pair<std::string, Effect>> other_flags;
  /// Worth telling only if this name is the one used.
  std::vector<Diagnostic> remarks;
  /// Worth telling wherever the profile goes.
  std::vector<Diagnostic> doubts;
};

/// Fails if the flags do not build a program that writes a raw profile.
Result<CompiledName> compiled_name(const Flags& flags, const Release& release, PathSyntax syntax);

}  // namespace proflens::paths
