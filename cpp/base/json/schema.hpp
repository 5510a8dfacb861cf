#pragma once

#include <concepts>
#include <map>
#include <nlohmann/json.hpp>
#include <variant>

#include "base/bytes/numbers.hpp"
#include "base/json/declaration.hpp"

namespace proflens::json {

using Schema = nlohmann::ordered_json;

/// The fields of a request are in camel case, and most are optional, as parser.hpp reads them.
enum class Direction { Request, Answer };

/// Makes JSON Schemas of declared types. A type with a name is defined once, and referred to.
class SchemaBuilder {
 public:
  template <typename T>
  Schema describe(Direction direction) {
    if constexpr (Declared<T>) {
      return named(T::kJsonName, direction, [&] {
        Schema object = object_with_no_fields();
        add_fields<T>(object, direction, direction == Direction::Answer);
        return object;
      });
    } else if constexpr (HasIds<T>) {
      return enumeration(json_ids(T{}));
    } else if constexpr (kIsA<T, std::optional>) {
      Schema held = describe<typename T::value_type>(direction);
      return direction == Direction::Request ? held : any_of({held, of_type("null")});
    } else if constexpr (kIsA<T, std::variant>) {
      return [&]<typename... Held>(std::type_identity<std::variant<Held...>>) {
        return any_of({describe<Held>(direction)...});
      }(std::type_identity<T>());
    } else if constexpr (kIsA<T, Dictionary>) {
      return dictionary(describe<typename T::value_type::second_type>(direction));
    } else if constexpr (IsById<T>) {
      return by_id(json_ids(typename T::Key{}), describe<typename T::value_type>(direction));
    } else if constexpr (kIsA<T, Stream>) {
      return list(describe<typename T::Item>(direction));
    } else if constexpr (kIsA<T, std::vector>) {
      return list(describe<typename T::value_type>(direction));
    } else if constexpr (std::same_as<T, Count>) {
      return big_number("Count", "^[0-9]+$");
    } else if constexpr (std::same_as<T, Hex>) {
      return big_number("Hash", "^0x[0-9a-f]{16}$");
    } else {
      return of_type(std::same_as<T, std::nullptr_t> ? "null"
                     : std::same_as<T, bool>         ? "boolean"
                     : std::unsigned_integral<T>     ? "integer"
                     : std::same_as<T, double>       ? "number"
                                                     : "string");
    }
  }

  /// What the schemas so far refer to, by name.
  const Schema& definitions() const { return definitions_; }

  static Schema object_with_no_fields();
  static void add_field(Schema& object, std::string_view name, Schema field, bool is_required);

 private:
  template <typename T>
  void add_fields(Schema& object, Direction direction, bool are_required) {
    if constexpr (kIsA<T, std::optional>) {
      add_fields<typename T::value_type>(object, direction, false);
    } else if constexpr (kIsA<T, Dictionary>) {
      object.update(describe<T>(direction));
    } else {
      const T blank{};
      for_each_field(blank, [&]<typename Member>(std::string_view name, const Member&) {
        if constexpr (kIsA<Member, Spliced>) {
          using Inner = decltype(Member::fields);
          // So that a caller can use its name too.
          if constexpr (Declared<Inner>) describe<Inner>(direction);
          add_fields<Inner>(object, direction, are_required);
        } else if constexpr (kIsA<Member, Omittable>) {
          add_field(object, name, describe<typename Member::value_type>(direction), false);
        } else {
          add_field(object, direction == Direction::Request ? camel_case(name) : std::string(name),
                    describe<Member>(direction), are_required || is_required<T>(name));
        }
      });
    }
  }

  Schema named(std::string_view name, Direction direction, const std::function<Schema()>& define);
  Schema enumeration(const Ids& ids);
  Schema big_number(std::string_view name, std::string_view pattern);
  static Schema of_type(std::string_view type);
  static Schema any_of(const std::vector<Schema>& alternatives);
  static Schema list(Schema item);
  static Schema dictionary(Schema value);
  Schema by_id(const Ids& ids, const Schema& value);

  Schema definitions_ = Schema::object();
  std::map<std::string_view, Direction> defined_for_;
};

}  // namespace proflens::json
