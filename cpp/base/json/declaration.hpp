#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

// Each request and answer is declared once, as a struct that lists its fields. Its JSON
// (writer.hpp, parser.hpp), its JSON Schema (schema.hpp) and so its TypeScript type follow from
// that.

/// Names a struct and lists its fields, in the order of its JSON. A trailing underscore is dropped.
#define JSON_FIELDS(Name, ...)                                          \
  [[maybe_unused]] static constexpr std::string_view kJsonName = #Name; \
  static constexpr std::string_view kJsonFields = #__VA_ARGS__;         \
  auto json_members() { return std::tie(__VA_ARGS__); }                 \
  auto json_members() const { return std::tie(__VA_ARGS__); }

/// The same for a template or a small part, whose schema stands wherever it is used.
#define JSON_INLINE_FIELDS(...) JSON_FIELDS(, __VA_ARGS__)

/// The fields that a request must give. Any other has a default.
#define JSON_REQUIRED(...) static constexpr std::string_view kJsonRequired = #__VA_ARGS__;

namespace proflens::json {

/// Of the documents that docs/json.md describes. Within it fields are added, and never changed.
inline constexpr uint32_t kSchemaVersion = 1;

/// An enumeration is declared by a function `json_ids(Enumeration)` that gives this.
struct Ids {
  std::string_view name;
  /// In the order of the enumerators.
  std::span<const std::string_view> ids;
};

template <typename T>
concept Declared = requires { T::kJsonFields; };

template <typename T>
concept HasIds = requires(T value) { json_ids(value); };

template <HasIds Enumeration>
constexpr std::string_view id_of(Enumeration value) {
  return json_ids(value).ids[static_cast<size_t>(value)];
}

template <HasIds Enumeration>
std::optional<Enumeration> from_id(std::string_view id) {
  const auto ids = json_ids(Enumeration{}).ids;
  const auto found = std::ranges::find(ids, id);
  if (found == ids.end()) return std::nullopt;
  return static_cast<Enumeration>(found - ids.begin());
}

/// A field that is left out when it has no value, where a `std::optional` is null.
template <typename T>
struct Omittable : std::optional<T> {
  using std::optional<T>::optional;
  Omittable(std::optional<T> value) : std::optional<T>(std::move(value)) {}
};

/// The fields of `T` as fields of the struct that holds it. `T` may be a `std::optional`.
template <typename T>
struct Spliced {
  T fields;
  bool operator==(const Spliced&) const = default;
};

/// An object with any keys.
template <typename T>
struct Dictionary : std::vector<std::pair<std::string, T>> {};

/// An object with each id of an enumeration as a key. Its values are in the same order.
template <HasIds Enumeration, typename T>
struct ById : std::vector<T> {
  using Key = Enumeration;
};

/// A list whose items are made while it is written, since all together might not fit in memory.
template <typename T>
struct Stream {
  using Item = T;

  size_t size = 0;
  std::function<T(size_t)> item;
  bool has_line_for_each = false;
};

template <typename T, template <typename...> typename Template>
inline constexpr bool kIsA = false;
template <template <typename...> typename Template, typename... Arguments>
inline constexpr bool kIsA<Template<Arguments...>, Template> = true;

template <typename T>
concept IsById = requires { typename T::Key; };

template <size_t kCount>
constexpr std::array<std::string_view, kCount> split_field_names(std::string_view list) {
  std::array<std::string_view, kCount> names;
  for (std::string_view& name : names) {
    list.remove_prefix(list.find_first_not_of(", "));
    name = list.substr(0, list.find_first_of(", "));
    list.remove_prefix(name.size());
    if (name.ends_with('_')) name.remove_suffix(1);
  }
  return names;
}

/// Calls `visit(name, member)` for each field.
template <typename T>
void for_each_field(T& object, auto&& visit) {
  auto members = object.json_members();
  static constexpr auto kNames =
      split_field_names<std::tuple_size_v<decltype(members)>>(T::kJsonFields);
  auto name = kNames.begin();
  std::apply([&](auto&... member) { (visit(*name++, member), ...); }, members);
}

bool is_listed(std::string_view name, std::string_view list);

template <typename T>
bool is_required(std::string_view field) {
  if constexpr (requires { T::kJsonRequired; }) return is_listed(field, T::kJsonRequired);
  return false;
}

/// A request's fields are spelt as JavaScript's options are: `no_function` is `noFunction`.
std::string camel_case(std::string_view name);

}  // namespace proflens::json
