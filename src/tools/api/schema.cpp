#include "tools/api/parameter.hpp"

namespace hubward::api {
namespace {

void set_limit(Json& schema, const char* keyword, const std::optional<std::int64_t>& limit) {
  if (limit) schema[keyword] = *limit;
}

Json schema_of(Type type, const Parameter& parameter) {
  const Limits& limits = parameter.limits;
  Json schema;
  switch (type) {
    case Type::string:
      schema["type"] = "string";
      if (!limits.choices.empty() && !limits.hides_choices) schema["enum"] = limits.choices;
      set_limit(schema, "minLength", limits.min_length);
      set_limit(schema, "maxLength", limits.max_length);
      if (limits.nullable) return {{"anyOf", {std::move(schema), {{"type", "null"}}}}};
      break;
    case Type::integer:
      schema["type"] = "integer";
      set_limit(schema, "minimum", limits.minimum);
      set_limit(schema, "maximum", limits.maximum);
      break;
    case Type::number:
      schema["type"] = "number";
      break;
    case Type::boolean:
      schema["type"] = "boolean";
      break;
    case Type::scalar:
      schema["type"] = Json::array({"string", "number", "boolean"});
      if (limits.nullable) schema["type"].push_back("null");
      break;
    case Type::object:
      schema = input_schema(parameter.members);
      for (const std::vector<std::string_view>& names : limits.one_of) {
        schema["oneOf"].push_back({{"required", names}});
      }
      if (limits.accepts_shorthand) return {{"oneOf", {{{"type", "string"}}, std::move(schema)}}};
      break;
    case Type::strings:
    case Type::objects:
      schema["type"] = "array";
      schema["items"] = schema_of(type == Type::strings ? Type::string : Type::object, parameter);
      set_limit(schema, "minItems", limits.min_items);
      set_limit(schema, "maxItems", limits.max_items);
      break;
  }
  return schema;
}

}  // namespace

Json input_schema(std::span<const Parameter> parameters) {
  Json properties = Json::object();
  Json required = Json::array();
  for (const Parameter& parameter : parameters) {
    Json property = schema_of(parameter.type, parameter);
    if (!parameter.description.empty()) property["description"] = parameter.description;
    if (!parameter.default_value.is_null()) property["default"] = parameter.default_value;
    properties[parameter.name] = std::move(property);
    if (parameter.required) required.push_back(parameter.name);
  }
  Json schema = {{"type", "object"}, {"properties", std::move(properties)}};
  if (!required.empty()) schema["required"] = std::move(required);
  return schema;
}

}  // namespace hubward::api
