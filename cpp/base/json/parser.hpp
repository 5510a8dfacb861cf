#pragma once

#include <concepts>
#include <expected>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/json/declaration.hpp"

namespace proflens::json {

/// The caller's mistake, and not a fault in a file.
struct BadRequest {
  std::string message;
};

template <typename T = void>
using OrBadRequest = std::expected<T, BadRequest>;

inline std::unexpected<BadRequest> bad_request(std::string message) {
  return std::unexpected(BadRequest{std::move(message)});
}

std::unexpected<BadRequest> must_be(std::string_view field, std::string_view kind,
                                    const nlohmann::json& given);
std::string one_of(const Ids& ids);

/// Reads a request. A field that is absent or null keeps its default, unless it is required.
template <typename T>
OrBadRequest<> parse(const nlohmann::json& given, T& value, std::string_view field) {
  OrBadRequest<> outcome;
  if constexpr (Declared<T>) {
    if (!given.is_object()) return must_be(field, "an object", given);
    for_each_field(value, [&]<typename Member>(std::string_view name, Member& member) {
      if (!outcome) return;
      if constexpr (kIsA<Member, Spliced>) {
        outcome = parse(given, member.fields, field);
      } else if (const auto found = given.find(camel_case(name));
                 found != given.end() && !found->is_null()) {
        outcome = parse(*found, member, found.key());
      } else if (is_required<T>(name)) {
        outcome = bad_request(camel_case(name) + " must be given");
      }
    });
  } else if constexpr (kIsA<T, std::optional>) {
    return parse(given, value.emplace(), field);
  } else if constexpr (kIsA<T, Dictionary>) {
    if (!given.is_object()) return must_be(field, "an object", given);
    for (auto item = given.begin(); item != given.end() && outcome; ++item) {
      value.emplace_back().first = item.key();
      outcome = parse(*item, value.back().second, item.key());
    }
  } else if constexpr (kIsA<T, std::vector>) {
    if (!given.is_array()) return must_be(field, "a list", given);
    for (auto item = given.begin(); item != given.end() && outcome; ++item)
      outcome = parse(*item, value.emplace_back(), field);
  } else if constexpr (HasIds<T>) {
    const auto known = from_id<T>(given.is_string() ? given.get<std::string>() : "");
    if (!known) return must_be(field, one_of(json_ids(value)), given);
    value = *known;
  } else if constexpr (std::same_as<T, bool>) {
    if (!given.is_boolean()) return must_be(field, "true or false", given);
    value = given.get<bool>();
  } else if constexpr (std::unsigned_integral<T>) {
    if (!given.is_number_unsigned() || given.get<uint64_t>() > std::numeric_limits<T>::max())
      return must_be(field, "a whole number from 0 to " + std::to_string(T(-1)), given);
    value = given.get<T>();
  } else if constexpr (std::same_as<T, double>) {
    if (!given.is_number()) return must_be(field, "a number", given);
    value = given.get<double>();
  } else {
    if (!given.is_string()) return must_be(field, "a string", given);
    value = given.get<std::string>();
  }
  return outcome;
}

}  // namespace proflens::json
