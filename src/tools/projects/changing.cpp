#include "tools/projects/changing.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "protocols/github/documents.hpp"
#include "tools/issues/issue.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::projects {
namespace {

constexpr std::string_view new_status_update = R"(
mutation($input: CreateProjectV2StatusUpdateInput!) {
  createProjectV2StatusUpdate(input: $input) { statusUpdate { ...update } }
})";

constexpr std::string_view view_home = R"(
query($id: ID!) { nodes(ids: [$id]) { ... on ProjectV2View { name layout project { id } } } })";

constexpr std::string_view new_view = R"(
mutation($input: CreateProjectV2ViewInput!) {
  createProjectV2View(input: $input) { projectV2View { ...view } }
})";

constexpr std::string_view view_update = R"(
mutation($input: UpdateProjectV2ViewInput!) {
  updateProjectV2View(input: $input) { projectV2View { ...view } }
})";

constexpr std::string_view view_deletion = R"(
mutation($id: ID!) { deleteProjectV2View(input: {viewId: $id}) { clientMutationId } })";

constexpr std::string_view account_id = R"(
query($login: String!) { repositoryOwner(login: $login) { id } })";

constexpr std::string_view new_project = R"(
mutation($owner: ID!, $title: String!) {
  createProjectV2(input: {ownerId: $owner, title: $title}) { projectV2 { id number title url } }
})";

constexpr std::string_view new_field = R"(
mutation($input: CreateProjectV2FieldInput!) {
  createProjectV2Field(input: $input) { projectV2Field { ... on ProjectV2IterationField {
    id name configuration { iterations { id title start_date: startDate duration } }
  } } }
})";

void set_if_given(Json& input, std::string_view key, const std::string& value) {
  if (!value.empty()) input[key] = value;
}

/// Refuses a view of any other project.
Result<Json> find_view(const ProjectWriteArgs& arguments, const api::Context& context) {
  Json view = TRY(node_of(view_home, arguments.view_id, context));
  if (string_at(view, "project/id") == arguments.node_id()) return view;
  return fail(ErrorKind::refused, "view_id is not a view of that project",
              "list_project_views gives the ids.");
}

/// Sets all input but the filter, which a new view does not take. `layout` is the current layout.
Result<> settle_view(ProjectWriteArgs& arguments, std::string layout, const api::Context& context) {
  Json& input = arguments.input;
  set_if_given(input, "name", std::string(trim(arguments.name)));
  if (!arguments.layout.empty()) {
    layout = issues::in_capitals(arguments.layout) + "_LAYOUT";
    input["layout"] = layout;
  }
  if (!arguments.visible_fields && !arguments.visible_field_names) return {};
  const std::vector<std::string> none;
  const Json chosen = TRY(fields_chosen(arguments, arguments.visible_fields.value_or(none),
                                        arguments.visible_field_names.value_or(none), context));
  if (!chosen.empty() && layout == "ROADMAP_LAYOUT")
    return fail(ErrorKind::usage, "a roadmap has no visible fields");
  Json& ids = input["configuration"]["visibleFieldIds"] = Json::array();
  for (const Json& field : chosen) ids.push_back(string_at(field, "node_id"));
  return {};
}

Result<Json> send_view_update(const Json& input, const api::Context& context) {
  const Json answer =
      TRY(context.github.graphql({github::with_view(view_update), {{"input", input}}}));
  return member(answer, "updateProjectV2View/projectV2View");
}

void note_new(const undo::ResourceKind& kind, const Json& node, const ProjectWriteArgs& arguments,
              const api::Context& context) {
  context.trail.made(kind, arguments.address({{"node", member(node, "id")}}), node);
}

}  // namespace

Result<policy::Actions> prepare_change(ProjectWriteArgs& arguments, const api::Context& context) {
  TRY(find_project(arguments, context));
  policy::Actions actions{arguments.action(Effect::change)};
  // Otherwise what the call returns would count as private to the account.
  if (arguments.is_public()) actions.push_back(arguments.action(Effect::read));
  return actions;
}

api::CallPlan destroying(const ProjectWriteArgs& arguments, policy::Actions actions,
                         std::string what) {
  actions.front().effect = Effect::delete_content;
  const std::string preview =
      fmt::format("Delete from project {} of {}: {}", arguments.number, arguments.owner, what);
  return {.actions = std::move(actions),
          .pin = std::move(what),
          .preview = [preview](const api::Context& /*context*/) { return std::string(preview); }};
}

Result<policy::Actions> prepare_status_update(ProjectWriteArgs& arguments,
                                              const api::Context& context) {
  TRY(check_date("start_date", arguments.start_date));
  TRY(check_date("target_date", arguments.target_date));
  set_if_given(arguments.input, "body", arguments.body);
  set_if_given(arguments.input, "status", arguments.status);
  set_if_given(arguments.input, "startDate", arguments.start_date);
  set_if_given(arguments.input, "targetDate", arguments.target_date);
  if (arguments.input.empty())
    return fail(ErrorKind::usage, "body, status, start_date or target_date is required");
  return prepare_change(arguments, context);
}

Result<api::Reply> create_status_update(const ProjectWriteArgs& arguments,
                                        const api::Context& context) {
  Json input = arguments.input;
  input["projectId"] = arguments.node_id();
  const Json answer = TRY(
      context.github.graphql({github::with_status_update(new_status_update), {{"input", input}}}));
  const Json& update = member(answer, "createProjectV2StatusUpdate/statusUpdate");
  note_new(undo::resources::status_update, update, arguments, context);
  return api::Reply{.data = status_update_shape().of(update)};
}

Result<policy::Actions> prepare_view(ProjectWriteArgs& arguments, const api::Context& context) {
  if (trim(arguments.name).empty()) return fail(ErrorKind::usage, "name must not be empty");
  policy::Actions actions = TRY(prepare_change(arguments, context));
  TRY(settle_view(arguments, {}, context));
  arguments.input["projectId"] = arguments.node_id();
  return actions;
}

Result<api::Reply> create_view(const ProjectWriteArgs& arguments, const api::Context& context) {
  const Json answer =
      TRY(context.github.graphql({github::with_view(new_view), {{"input", arguments.input}}}));
  const Json& view = member(answer, "createProjectV2View/projectV2View");
  const std::string filter = arguments.filter.value_or("");
  const std::string_view id = string_at(view, "id");
  const Result<Json> filtered =
      filter.empty() ? Result<Json>(view)
                     : send_view_update({{"viewId", id}, {"filter", filter}}, context);
  note_new(undo::resources::project_view, filtered ? *filtered : view, arguments, context);
  if (filtered) return api::Reply{.data = shaped_view(*filtered)};
  return issues::after({fmt::format("the view {} was created without its filter", id)},
                       filtered.error());
}

Result<policy::Actions> prepare_view_update(ProjectWriteArgs& arguments,
                                            const api::Context& context) {
  policy::Actions actions = TRY(prepare_change(arguments, context));
  const Json view = TRY(find_view(arguments, context));
  TRY(settle_view(arguments, std::string(string_at(view, "layout")), context));
  if (arguments.filter) arguments.input["filter"] = *arguments.filter;
  if (arguments.input.empty()) {
    return fail(ErrorKind::usage, "there is nothing to change",
                "Give name, layout, filter, visible_fields or visible_field_names.");
  }
  arguments.input["viewId"] = arguments.view_id;
  return actions;
}

Result<api::Reply> update_view(const ProjectWriteArgs& arguments, const api::Context& context) {
  undo::ResourceEdit edit{undo::resources::project_view,
                          arguments.address({{"node", arguments.view_id}}),
                          undo::resources::fields_in(arguments.input)};
  if (arguments.input.contains("configuration")) edit.fields.emplace_back("visible_fields");
  const Json view =
      TRY(context.trail.follow(edit, [&] { return send_view_update(arguments.input, context); }));
  return api::Reply{.data = shaped_view(view)};
}

/// GitHub does not report who created a view, so any view may be somebody else's.
Result<api::CallPlan> prepare_view_deletion(ProjectWriteArgs& arguments,
                                            const api::Context& context) {
  policy::Actions actions = TRY(prepare_change(arguments, context));
  const Json view = TRY(find_view(arguments, context));
  return destroying(arguments, std::move(actions),
                    fmt::format("the view \"{}\"", string_at(view, "name")));
}

Result<api::Reply> delete_view(const ProjectWriteArgs& arguments, const api::Context& context) {
  TRY(context.github.graphql({view_deletion, {{"id", arguments.view_id}}}));
  return api::Reply{.data = {{"deleted_view_id", arguments.view_id}}};
}

/// A new project is private.
Result<policy::Actions> prepare_project(ProjectWriteArgs& arguments,
                                        const api::Context& /*context*/) {
  if (trim(arguments.title).empty()) return fail(ErrorKind::usage, "title must not be empty");
  return policy::Actions{arguments.action(Effect::change)};
}

Result<api::Reply> create_project(const ProjectWriteArgs& arguments, const api::Context& context) {
  const Json account = TRY(context.github.graphql({account_id, {{"login", arguments.owner}}}));
  const std::string_view id = string_at(account, "repositoryOwner/id");
  if (id.empty())
    return fail(ErrorKind::not_found, fmt::format("no account is named {}", arguments.owner));
  const Json answer =
      TRY(context.github.graphql({new_project, {{"owner", id}, {"title", arguments.title}}}));
  const Json& project = member(answer, "createProjectV2/projectV2");
  context.trail.made(undo::resources::new_project,
                     {{"owner", arguments.owner},
                      {"project", member(project, "number")},
                      {"node", member(project, "id")}},
                     project);
  return api::Reply{.data = project};
}

Result<policy::Actions> prepare_iterations(ProjectWriteArgs& arguments,
                                           const api::Context& context) {
  if (arguments.start_date.empty()) return fail(ErrorKind::usage, "start_date must not be empty");
  TRY(check_date("start_date", arguments.start_date));
  for (const Iteration& iteration : arguments.iterations)
    TRY(check_date("an iteration's start_date", iteration.start_date));
  return prepare_change(arguments, context);
}

Result<api::Reply> create_iterations(const ProjectWriteArgs& arguments,
                                     const api::Context& context) {
  Json iterations = Json::array();
  for (const auto& [title, start_date, duration] : arguments.iterations) {
    iterations.push_back({{"title", title}, {"startDate", start_date}, {"duration", duration}});
  }
  const Json configuration = {{"startDate", arguments.start_date},
                              {"duration", arguments.iteration_duration},
                              {"iterations", iterations}};
  const Json input = {{"projectId", arguments.node_id()},
                      {"dataType", "ITERATION"},
                      {"name", arguments.field_name},
                      {"iterationConfiguration", configuration}};
  const Json answer = TRY(context.github.graphql({new_field, {{"input", input}}}));
  const Json& field = member(answer, "createProjectV2Field/projectV2Field");
  note_new(undo::resources::project_field, field, arguments, context);
  return api::Reply{.data = field};
}

}  // namespace hubward::tools::projects
