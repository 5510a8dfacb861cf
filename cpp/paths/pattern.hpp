#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "paths/path_syntax.hpp"
#include "paths/question.hpp"

namespace proflens::paths {

inline constexpr std::string_view kDefaultName = "default.profraw";

/// What the expansion of a pattern depends on.
struct Runtime {
  const Release& release;
  PathSyntax syntax;
  std::optional<std::string> tmpdir;
  /// Absent if the flags do not tell.
  std::optional<bool> has_binary_id;
};

struct Expansion {
  /// With placeholders. The default name if the pattern is rejected.
  std::string name;
  std::vector<Placeholder> placeholders;
  bool is_rejected = false;
  bool has_process_id = false;
  bool merges = false;
  /// This can outlast a rejection.
  bool is_continuous = false;
  /// Why it is rejected, or what in it will not do what it seems to.
  std::vector<Diagnostic> remarks;
};

Expansion expand_pattern(std::string_view pattern, const Runtime& runtime);

}  // namespace proflens::paths
