#include <algorithm>

#include "tools/api/granular.hpp"
#include "tools/api/paging.hpp"
#include "tools/governance/scope.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools {
namespace {

using governance::ScopeArgs;

struct Property {
  std::string name;
  std::optional<Json> value;
  std::string value_type;
  std::optional<bool> required;
  std::optional<Json> default_value;
  std::string description;
  std::vector<std::string> allowed_values;
  std::string values_editable_by;
};

struct PropertiesArgs : ScopeArgs {
  std::vector<Property> properties;
  /// The prepare step fills in these two.
  Json before;
  Json request = Json::array();
};

github::Route properties_route(const ScopeArgs& scope) {
  return scope.route() / "properties" / (scope.is_repository() ? "values" : "schema");
}

const api::Shape& property_shape() {
  static const api::Shape shape =
      api::Shape{api::phrase("value?"), api::phrase("default_value?"), api::prose("description?"),
                 api::phrase("allowed_values?")}
          .keep_rest();
  return shape;
}

Result<api::Reply> read_properties(const ScopeArgs& args, const api::Context& context) {
  return api::Reply{
      .data = TRY(context.github.fetch(properties_route(args), std::cref(property_shape()))).body,
      .pager = truncate_only("The settings on GitHub show the rest.")};
}

Result<Json> value_request(const Property& property) {
  if (!property.value || !property.value_type.empty()) {
    return fail(ErrorKind::usage, "a repository's property takes value, and no definition",
                R"("" clears it.)");
  }
  const Json& value = *property.value;
  if (value.is_string() && string_at(value, "").empty()) return Json{{"value", nullptr}};
  return Json{{"value", value.is_number() || value.is_boolean() ? Json(to_text(value)) : value}};
}

/// GitHub resets what a request leaves out, so the request starts from the present definition.
Result<Json> definition_request(const Property& property, const Json& present) {
  if (property.value_type.empty()) return fail(ErrorKind::usage, "a definition needs value_type");
  const auto old = std::ranges::find_if(
      present, [&](const Json& each) { return string_at(each, "property_name") == property.name; });
  Json definition =
      old == present.end() ? Json::object() : undo::resources::property_definition(*old);
  if (string_at(definition, "value_type") != property.value_type) {
    definition.erase("allowed_values");
    definition.erase("default_value");
  }
  definition["value_type"] = property.value_type;
  if (property.required) definition["required"] = *property.required;
  if (property.default_value) definition["default_value"] = *property.default_value;
  if (!property.description.empty()) definition["description"] = property.description;
  if (!property.allowed_values.empty()) definition["allowed_values"] = property.allowed_values;
  if (!property.values_editable_by.empty())
    definition["values_editable_by"] = property.values_editable_by;
  return definition;
}

Result<policy::Actions> prepare_properties(PropertiesArgs& args, const api::Context& context) {
  policy::Actions actions = TRY(args.writing(Effect::change_settings));
  args.before = TRY(context.github.fetch(properties_route(args))).body;
  for (const Property& property : args.properties) {
    Json entry = TRY(args.is_repository() ? value_request(property)
                                          : definition_request(property, args.before));
    entry["property_name"] = property.name;
    args.request.push_back(std::move(entry));
  }
  return actions;
}

Result<api::Reply> write_properties(const PropertiesArgs& args, const api::Context& context) {
  undo::ResourceEdit edit{.kind = args.is_repository() ? undo::resources::property_values
                                                       : undo::resources::property_definitions,
                          .address = {{"scope", args.path()}},
                          .old_object = &args.before,
                          .refetch = true};
  for (const Property& property : args.properties)
    edit.fields.push_back("property " + property.name);
  const Json written = TRY(context.write_recorder.record_edit(edit, [&] {
    return context.github.patch(properties_route(args), {{"properties", args.request}});
  }));
  return api::Reply{.data = property_shape().of(args.is_repository() ? args.request : written)};
}

}  // namespace

api::Tool custom_properties_read::tool() {
  return api::declare<ScopeArgs>(
      {.name = "custom_properties_read",
       .title = "Read custom properties",
       .description = "Read a repository's custom property values, or the definitions of an "
                      "organisation or an enterprise.",
       .toolset = "governance",
       .scopes = governance::read_scopes(),
       .items = property_shape().items(),
       .authored_by_writers = true},
      governance::scope_bindings(), governance::prepare_scope_read<ScopeArgs>, read_properties);
}

api::Tool custom_properties_write::tool() {
  const api::Limits types{
      .choices = {"string", "single_select", "multi_select", "true_false", "url"}};
  return api::declare<PropertiesArgs>(
      {.name = "custom_properties_write",
       .title = "Set custom properties",
       .description = "Set a repository's custom property values, or the definitions of an "
                      "organisation or an enterprise. What is left out stays.",
       .toolset = "governance",
       .mutability = api::Mutability::changes,
       .scopes = governance::write_scopes(),
       .items = property_shape().items()},
      governance::with_scope<PropertiesArgs>({api::list_of(
          "properties", &PropertiesArgs::properties,
          "For a repository each has value; otherwise value_type",
          {api::required("property_name", &Property::name, "", {.format = StringFormat::phrase}),
           api::optional("value", &Property::value, R"(A text, or a JSON list of texts; "" clears)",
                         {.nullable = true, .may_nest = true}),
           api::optional("value_type", &Property::value_type, "", types),
           api::optional("required", &Property::required, ""),
           api::optional("default_value", &Property::default_value, "", {.may_nest = true}),
           api::optional("description", &Property::description, "",
                         {.format = StringFormat::prose}),
           api::optional("allowed_values", &Property::allowed_values, "", {.max_items = 200}),
           api::optional("values_editable_by", &Property::values_editable_by, "",
                         {.choices = {"org_actors", "org_and_repo_actors"}})},
          {.min_items = 1})}),
      prepare_properties, write_properties,
      {"restores the values or the definitions",
       "Values that GitHub has dropped for a changed definition do not come back."});
}

}  // namespace hubward::tools
