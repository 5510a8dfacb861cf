#pragma once

#include <string>
#include <string_view>

#include "base/json/declaration.hpp"

namespace proflens {

/// A fact about a file, in words for people.
struct Property {
  std::string_view label;
  std::string value;
  JSON_INLINE_FIELDS(label, value)
};

}  // namespace proflens
