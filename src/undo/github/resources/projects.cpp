// Projects, and what is in them.
#include "protocols/github/documents.hpp"
#include "undo/github/resources/helpers.hpp"

namespace hubward::undo::resources {
namespace {

constexpr std::string_view project_query = R"(
query($id: ID!) { node(id: $id) { ... on ProjectV2 { closed } } })";

constexpr std::string_view close_project_mutation = R"(
mutation($id: ID!) { updateProjectV2(input: {projectId: $id, closed: true}) { clientMutationId } })";

constexpr std::string_view memberships_query = R"(
query($id: ID!) { node(id: $id) {
  ... on Issue { projectItems(first: 100, includeArchived: true) { ...items } }
  ... on PullRequest { projectItems(first: 100, includeArchived: true) { ...items } }
} }
fragment items on ProjectV2ItemConnection { nodes {
  id project { id }
  fieldValues(first: 100) { nodes {
    ... on ProjectV2ItemFieldValueCommon { field { ... on ProjectV2FieldCommon { name } } }
  } }
} })";

constexpr std::string_view add_item_mutation = R"(
mutation($project: ID!, $id: ID!) {
  addProjectV2ItemById(input: {projectId: $project, contentId: $id}) { clientMutationId }
})";

constexpr std::string_view delete_item_mutation = R"(
mutation($project: ID!, $id: ID!) {
  deleteProjectV2Item(input: {projectId: $project, itemId: $id}) { clientMutationId }
})";

constexpr std::string_view delete_field_mutation = R"(
mutation($id: ID!) { deleteProjectV2Field(input: {fieldId: $id}) { clientMutationId } })";

constexpr std::string_view view_query = R"(query($id: ID!) { node(id: $id) { ...view } })";

constexpr std::string_view update_view_mutation = R"(
mutation($input: UpdateProjectV2ViewInput!) { updateProjectV2View(input: $input) { clientMutationId } })";

constexpr std::string_view delete_view_mutation = R"(
mutation($id: ID!) { deleteProjectV2View(input: {viewId: $id}) { clientMutationId } })";

constexpr std::string_view status_update_query = R"(
query($id: ID!) { node(id: $id) { ...update } })";

constexpr std::string_view delete_status_mutation = R"(
mutation($id: ID!) { deleteProjectV2StatusUpdate(input: {statusUpdateId: $id}) { clientMutationId } })";

std::string describe_project(const Json& address) {
  return fmt::format("project {} of {}", number_at(address, "project"),
                     string_at(address, "owner"));
}

Route project_route(const Json& address) {
  return Route() / (string_at(address, "owner_type") == "user" ? "users" : "orgs") /
         string_at(address, "owner") / "projectsV2" / number_at(address, "project");
}

Result<Json> fetch_item(const Json& address, const Api& api) {
  const Json content = TRY(fetch_node(address, memberships_query, api));
  for (const Json& item : member(content, "projectItems/nodes")) {
    if (member(item, "project/id") == member(address, "project_node")) return item;
  }
  return Json();
}

Result<Json> restore_item(const ResourceChange& change, const Json& found, const Api& api) {
  const bool adds = change.after.is_null();
  return api.graphql({adds ? add_item_mutation : delete_item_mutation,
                      {{"project", member(change.address, "project_node")},
                       {"id", adds ? member(change.address, "node") : member(found, "id")}}});
}

/// A project sets Title, and by default Status, on each new item, so those do not count.
Result<std::string> item_in_use(const ResourceChange& change, const Api& api) {
  if (!change.before.is_null()) return "";
  const Json item = TRY(fetch_item(change.address, api));
  for (const Json& value : member(item, "fieldValues/nodes")) {
    const std::string_view name = string_at(value, "field/name");
    if (name.empty() || name == "Title" || name == "Status") continue;
    return fmt::format("has been given a value for {}", to_text(name));
  }
  return "";
}

/// Returns values in the form that a write takes, which identifies options and iterations by id.
Json item_values(const Json& found) {
  Json state = Json::object();
  for (const Json& field : member(found, "fields")) {
    const Json& value = member(field, "value");
    state[fmt::format("field {}", number_at(field, "id"))] =
        value.is_object() ? member(value, value.contains("raw") ? "raw" : "id") : value;
  }
  return state;
}

Route item_route(const Json& address) {
  return project_route(address) / "items" / number_at(address, "item");
}

Result<Json> restore_value(const ResourceChange& change, const Json& /*found*/, const Api& api) {
  const Json entry = {{"id", member(change.address, "field")}, {"value", change.before.front()}};
  return api.patch(item_route(change.address), {{"fields", Json::array({entry})}});
}

Result<Json> fetch_field(const Json& address, const Api& api) {
  const Json all = TRY(fetch_all(project_route(address) / "fields", api));
  for (const Json& field : all) {
    if (member(field, "node_id") == member(address, "node")) return field;
  }
  return Json();
}

Result<std::string> field_in_use(const ResourceChange& change, const Api& api) {
  const Json field = TRY(fetch_field(change.address, api));
  const std::int64_t id = number_at(field, "id");
  const std::string name = fmt::format("field {}", id);
  const github::StopReason stop =
      TRY(api.list((project_route(change.address) / "items").with("fields", id),
                   [&](const Json& item) { return field_of(item_values(item), name).is_null(); }));
  if (stop == github::StopReason::end_of_list) return "";
  return stop == github::StopReason::enough ? "has been given values"
                                            : "has too many items to check";
}

Json view_state(const Json& found) {
  Json columns = Json::array();
  for (const Json& field : member(found, "configuration/visibleFields/nodes")) {
    columns.push_back(string_at(field, "id"));
  }
  return {{"name", member(found, "name")},
          {"layout", member(found, "layout")},
          {"filter", text_or_null(found, "filter")},
          {"visible_fields", std::move(columns)}};
}

Result<Json> restore_view(const ResourceChange& change, const Json& /*found*/, const Api& api) {
  if (change.is_create_or_delete()) return run_on_node(change.address, delete_view_mutation, api);
  Json input = pick_strings(change.before, {"name", "layout", "filter"});
  input["viewId"] = member(change.address, "node");
  if (const Json& columns = member(change.before, "visible_fields"); columns.is_array()) {
    input["configuration"]["visibleFieldIds"] = columns;
  }
  return api.graphql({update_view_mutation, {{"input", input}}});
}

}  // namespace

constexpr ResourceKind new_project{
    .name = "new-project",
    .describe = describe_project,
    .fetch = [](const Json& address,
                const Api& api) { return fetch_node(address, project_query, api); },
    .state_of =
        [](const Json& found) {
          return member(found, "closed") == true ? Json() : Json{{"state", "open"}};
        },
    .restore =
        [](const ResourceChange& change, const Json& /*found*/, const Api& api) {
          return run_on_node(change.address, close_project_mutation, api);
        },
    .description = "close {}"};

constexpr ResourceKind project_item{
    .name = "project-item",
    .describe = [](const Json& address) { return "the item in " + describe_project(address); },
    .fetch = fetch_item,
    .state_of = [](const Json& /*found*/) { return Json{{"item", true}}; },
    .restore = restore_item,
    .restore_blocker = item_in_use};

constexpr ResourceKind project_value{
    .name = "project-value",
    .describe =
        [](const Json& address) {
          return fmt::format("item {} in {}", number_at(address, "item"),
                             describe_project(address));
        },
    .fetch =
        [](const Json& address, const Api& api) {
          return api.get(item_route(address).with("fields", number_at(address, "field")));
        },
    .state_of = item_values,
    .restore = restore_value};

constexpr ResourceKind project_field{
    .name = "project-field",
    .describe = [](const Json& address) { return "the new field of " + describe_project(address); },
    .fetch = fetch_field,
    .state_of = [](const Json& found) { return pick_fields(found, {"name"}); },
    .restore =
        [](const ResourceChange& change, const Json& /*found*/, const Api& api) {
          return run_on_node(change.address, delete_field_mutation, api);
        },
    .restore_blocker = field_in_use};

constexpr ResourceKind project_view{
    .name = "project-view",
    .describe = [](const Json& address) { return "the view of " + describe_project(address); },
    .fetch = [](const Json& address,
                const Api& api) { return fetch_node(address, github::with_view(view_query), api); },
    .state_of = view_state,
    .restore = restore_view};

constexpr ResourceKind status_update{
    .name = "status-update",
    .describe =
        [](const Json& address) { return "the status update of " + describe_project(address); },
    .fetch =
        [](const Json& address, const Api& api) {
          return fetch_node(address, github::with_status_update(status_update_query), api);
        },
    .state_of =
        [](const Json& found) {
          return pick_fields(found, {"body", "status", "startDate", "targetDate"});
        },
    .restore =
        [](const ResourceChange& change, const Json& /*found*/, const Api& api) {
          return run_on_node(change.address, delete_status_mutation, api);
        }};

}  // namespace hubward::undo::resources
