#pragma once

#include <string>
#include <string_view>

#include "coverage/report/patch.hpp"

// The names in the headers of a patch.
namespace proflens::coverage::report {

/// What follows `--- `, `+++ ` or `rename to `, without quotes and without a time, as a normal
/// path. It is empty for /dev/null.
std::string name_in_header(std::string_view rest);

/// The file that two such names are of. `git_names` is what follows `diff --git `, if that came
/// before them.
PatchedFile file_named_by(const std::string& old_name, const std::string& new_name,
                          std::string_view git_names);

}  // namespace proflens::coverage::report
