#pragma once

#include <string>
#include <string_view>
#include <vector>

// A mapping has the paths of the machine that compiled it, so files are known by their ends.
namespace proflens::coverage::report {

/// With `/` between its parts, and with `.` and `..` resolved.
std::string normal_path(std::string_view path);

/// Of a normal path: its name, then that with its folder, and so on up to the whole.
std::vector<std::string_view> ends_of(std::string_view path);

/// Up to and with the last separator of either kind, and what follows it.
std::string_view folder_of(std::string_view path);
std::string_view name_of_file(std::string_view path);

/// The longest folder that both are in or are, with its last separator.
std::string_view common_folder(std::string_view one, std::string_view other);

/// Whether a part of the normal path, such as `/usr/include/`, shows that it is no project's own.
bool is_system_path(std::string_view path);
/// The part of such a path that shows it, as in `/usr/include/`. Empty for any other.
std::string_view system_folder_in(std::string_view path);

}  // namespace proflens::coverage::report
