#pragma once

#include <cstdint>
#include <expected>
#include <functional>
#include <nlohmann/json.hpp>
#include <string_view>

namespace proflens::json {

/// Where the text stopped being JSON, or where the reading was stopped.
struct Stopped {
  uint64_t offset = 0;
};

/// Parses an object with one list that is too large to hold as a tree. Each object in that list
/// goes to `take`, which returns whether to go on, and the result has all the rest.
std::expected<nlohmann::json, Stopped> read_with_list(
    std::string_view text, std::string_view list_name,
    const std::function<bool(const nlohmann::json&)>& take);

}  // namespace proflens::json
