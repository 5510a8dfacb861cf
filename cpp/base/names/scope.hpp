#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace proflens {

/// Where a function lives, outermost first: namespaces and classes, a crate and its modules, a
/// Swift module, an Objective-C class, or else the folders and the file of its prefix.
struct Scope {
  std::vector<std::string> parts;
  std::string_view separator = "::";
};

Scope scope_of(std::string_view stored_name);

}  // namespace proflens
