#include "base/text.hpp"
#include "undo/github/resources/helpers.hpp"

namespace hubward::undo::resources {
namespace {

Route scope_route(const Json& address) { return Route().append_path(string_at(address, "scope")); }

std::string scope_name(const Json& address) {
  std::string_view scope = string_at(address, "scope");
  take_until(scope, '/');
  return std::string(scope);
}

Route ruleset_route(const Json& address) {
  return scope_route(address) / "rulesets" / number_at(address, "id");
}

Result<Json> fetch_list(const Route& route, const Api& api) { return TRY(api.fetch(route)).body; }

Json properties_state(const Json& found, Json (*value_of)(const Json&)) {
  Json state = Json::object();
  for (const Json& each : found)
    state[fmt::format("property {}", string_at(each, "property_name"))] = value_of(each);
  return state;
}

Result<Json> restore_values(const ResourceChange& change, const Json& /*found*/, const Api& api) {
  Json properties = Json::array();
  for (std::string_view field : differing_fields(change.before, change.after)) {
    const Json& value = field_of(change.before, field);
    take_until(field, ' ');
    properties.push_back({{"property_name", field}, {"value", value}});
  }
  return api.patch(scope_route(change.address) / "properties" / "values",
                   {{"properties", properties}});
}

Result<Json> restore_definitions(const ResourceChange& change, const Json& /*found*/,
                                 const Api& api) {
  for (std::string_view field : differing_fields(change.before, change.after)) {
    const Json& definition = field_of(change.before, field);
    take_until(field, ' ');
    const Route route = scope_route(change.address) / "properties" / "schema" / field;
    TRY(definition.is_null() ? api.remove(route) : api.put(route, definition));
  }
  return Json();
}

}  // namespace

Json property_definition(const Json& property) {
  Json definition = Json::object();
  for (const char* name : {"value_type", "required", "default_value", "description",
                           "allowed_values", "values_editable_by", "require_explicit_values"}) {
    if (!member(property, name).is_null()) definition[name] = member(property, name);
  }
  return definition;
}

constexpr ResourceKind new_ruleset{
    .name = "new-ruleset",
    .describe =
        [](const Json& address) {
          return fmt::format("the ruleset {} of {}", number_at(address, "id"), scope_name(address));
        },
    .fetch = [](const Json& address, const Api& api) { return api.get(ruleset_route(address)); },
    .state_of =
        [](const Json& found) {
          return pick_fields(found,
                             {"name", "enforcement", "rules", "conditions", "bypass_actors"});
        },
    .restore = [](const ResourceChange& change, const Json& /*found*/,
                  const Api& api) { return api.remove(ruleset_route(change.address)); }};

constexpr ResourceKind property_values{
    .name = "property-values",
    .describe = scope_name,
    .fetch =
        [](const Json& address, const Api& api) {
          return fetch_list(scope_route(address) / "properties" / "values", api);
        },
    .state_of =
        [](const Json& found) {
          return properties_state(found, [](const Json& each) { return member(each, "value"); });
        },
    .restore = restore_values};

constexpr ResourceKind property_definitions{
    .name = "property-definitions",
    .describe = scope_name,
    .fetch =
        [](const Json& address, const Api& api) {
          return fetch_list(scope_route(address) / "properties" / "schema", api);
        },
    .state_of = [](const Json& found) { return properties_state(found, property_definition); },
    .restore = restore_definitions};

}  // namespace hubward::undo::resources
