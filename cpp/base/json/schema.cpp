#include "base/json/schema.hpp"

namespace proflens::json {

Schema SchemaBuilder::object_with_no_fields() {
  return {{"type", "object"}, {"properties", Schema::object()}};
}

void SchemaBuilder::add_field(Schema& object, std::string_view name, Schema field,
                              bool is_required) {
  object["properties"][name] = std::move(field);
  if (is_required) object["required"].push_back(name);
}

Schema SchemaBuilder::named(std::string_view name, Direction direction,
                            const std::function<Schema()>& define) {
  if (name.empty()) return define();
  // It is noted first, since a type can hold itself. One that goes both ways has all its fields.
  const auto [entry, is_new] = defined_for_.try_emplace(name, direction);
  if (is_new || entry->second < direction) {
    entry->second = direction;
    Schema definition = define();
    definitions_[name] = std::move(definition);
  }
  return {{"$ref", "#/$defs/" + std::string(name)}};
}

Schema SchemaBuilder::enumeration(const Ids& ids) {
  return named(ids.name, Direction::Answer,
               [&]() -> Schema { return {{"type", "string"}, {"enum", ids.ids}}; });
}

Schema SchemaBuilder::big_number(std::string_view name, std::string_view pattern) {
  return named(name, Direction::Answer,
               [&]() -> Schema { return {{"type", "string"}, {"pattern", pattern}}; });
}

Schema SchemaBuilder::of_type(std::string_view type) { return {{"type", type}}; }

Schema SchemaBuilder::any_of(const std::vector<Schema>& alternatives) {
  return {{"anyOf", alternatives}};
}

Schema SchemaBuilder::list(Schema item) { return {{"type", "array"}, {"items", std::move(item)}}; }

Schema SchemaBuilder::dictionary(Schema value) {
  return {{"type", "object"}, {"additionalProperties", std::move(value)}};
}

Schema SchemaBuilder::by_id(const Ids& ids, const Schema& value) {
  enumeration(ids);
  Schema object = object_with_no_fields();
  for (const std::string_view id : ids.ids) add_field(object, id, value, true);
  return object;
}

}  // namespace proflens::json
