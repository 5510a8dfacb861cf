#pragma once

#include <expected>
#include <string_view>

namespace proflens::coverage {

/// A value, or what is wrong with one function's mapping.
template <typename T = void>
using OrFault = std::expected<T, std::string_view>;

inline std::unexpected<std::string_view> fault(std::string_view detail) {
  return std::unexpected(detail);
}

}  // namespace proflens::coverage
