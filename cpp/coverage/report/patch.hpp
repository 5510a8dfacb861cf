#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics/result.hpp"
#include "coverage/report/lines.hpp"

namespace proflens::coverage::report {

/// A file as it is after the patch.
struct PatchedFile {
  /// A normal path, without the `b/` of git.
  std::string path;
  /// How many of its last parts are surely the file's own: `diff -u old/a.c new/a.c` has one.
  size_t sure_parts = 0;
  LineSet added;
};

/// The files that a unified diff adds lines to, by path. It may be a series of patches, in which
/// later ones move the lines that earlier ones added. An empty text is a patch that changes
/// nothing.
Result<std::vector<PatchedFile>> read_patch(std::string_view text);

}  // namespace proflens::coverage::report
