#pragma once

#include <concepts>
#include <expected>
#include <limits>
#include <memory>
#include <nlohmann/json.hpp>
#include <variant>

#include "base/bytes/numbers.hpp"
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
OrBadRequest<> parse_count(const nlohmann::json& given, Count& count, std::string_view field);

/// A request's fields are in camel case. Those of a document that we wrote are as declared.
enum class Spelling { CamelCase, Declared };

/// A field that is absent or null keeps its default, unless it is required. A `string_view` refers
/// to `given`.
template <Spelling kSpelling = Spelling::CamelCase, typename T>
OrBadRequest<> parse(const nlohmann::json& given, T& value, std::string_view field) {
  OrBadRequest<> outcome;
  if constexpr (Declared<T>) {
    if (!given.is_object()) return must_be(field, "an object", given);
    for_each_field(value, [&]<typename Member>(std::string_view name, Member& member) {
      if (!outcome) return;
      if constexpr (kIsA<Member, Spliced>) {
        outcome = parse<kSpelling>(given, member.fields, field);
      } else {
        const std::string key =
            kSpelling == Spelling::CamelCase ? camel_case(name) : std::string(name);
        if (const auto found = given.find(key); found != given.end() && !found->is_null()) {
          outcome = parse<kSpelling>(*found, member, key);
        } else if (is_required<T>(name)) {
          outcome = bad_request(key + " must be given");
        }
      }
    });
  } else if constexpr (kIsA<T, std::optional> || kIsA<T, Omittable>) {
    return parse<kSpelling>(given, value.emplace(typename T::value_type{}), field);
  } else if constexpr (kIsA<T, std::variant>) {
    [&]<typename... Held>(std::variant<Held...>& any) {
      std::ignore =
          ((outcome = parse<kSpelling>(given, any.template emplace<Held>(), field)) || ...);
    }(value);
  } else if constexpr (kIsA<T, Stream>) {
    const auto items = std::make_shared<std::vector<typename T::Item>>();
    outcome = parse<kSpelling>(given, *items, field);
    value = {items->size(), [items](size_t index) { return (*items)[index]; }};
  } else if constexpr (std::same_as<T, Count>) {
    return parse_count(given, value, field);
  } else if constexpr (kIsA<T, Dictionary>) {
    if (!given.is_object()) return must_be(field, "an object", given);
    for (auto item = given.begin(); item != given.end() && outcome; ++item) {
      value.emplace_back().first = item.key();
      outcome = parse<kSpelling>(*item, value.back().second, item.key());
    }
  } else if constexpr (kIsA<T, std::vector>) {
    if (!given.is_array()) return must_be(field, "a list", given);
    for (auto item = given.begin(); item != given.end() && outcome; ++item)
      outcome = parse<kSpelling>(*item, value.emplace_back(), field);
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
    value = given.get_ref<const std::string&>();
  }
  return outcome;
}

}  // namespace proflens::json
