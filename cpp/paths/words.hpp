#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace proflens::paths {

using Words = std::vector<std::string>;

/// The commands in text pasted from a shell, a makefile, a build log or a list of quoted strings.
/// `;`, `&`, `|`, `)` and a line break end a command, and `#` starts a comment. Outside such a
/// list, a backslash escapes only a space, a quote or a line break, so that Windows paths come
/// through whole.
std::vector<Words> split_commands(std::string_view text);

}  // namespace proflens::paths
