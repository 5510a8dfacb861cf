#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace proflens::paths {

/// The words of a command line pasted from a shell, a build log or a list of quoted strings.
/// Outside such a list, a backslash escapes only a space, a quote or a line break, so that Windows
/// paths come through whole.
std::vector<std::string> split_command_line(std::string_view line);

}  // namespace proflens::paths
