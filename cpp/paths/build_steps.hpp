#pragma once

#include <string_view>

#include "paths/words.hpp"

namespace proflens::paths {

/// What the flags of a command or of a variable are for. Only compiling stores a name.
enum class Step {
  /// Flags on their own or in a variable such as CFLAGS, which may reach any object.
  Any,
  /// A command that compiles some sources.
  Compile,
  Link,
};

/// After a command that compiles, a compiler that is given no source links, whatever it is given.
Step step_of_command(const Words& command, bool follows_compiling);

/// Whether a variable or an option of a build system holds flags, and those for linking alone.
bool holds_flags(std::string_view name);
bool holds_link_flags(std::string_view name);

}  // namespace proflens::paths
