#include "tools/projects/write.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "protocols/github/documents.hpp"
#include "tools/issues/issue.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::projects {
namespace {

constexpr std::string_view create_status_mutation = R"(
mutation($input: CreateProjectV2StatusUpdateInput!) {
  createProjectV2StatusUpdate(input: $input) { statusUpdate { ...update } }
})";

constexpr std::string_view view_project_query = R"(
query($id: ID!) { nodes(ids: [$id]) { ... on ProjectV2View { name layout project { id } } } })";

constexpr std::string_view create_view_mutation = R"(
mutation($input: CreateProjectV2ViewInput!) {
  createProjectV2View(input: $input) { projectV2View { ...view } }
})";

constexpr std::string_view update_view_mutation = R"(
mutation($input: UpdateProjectV2ViewInput!) {
  updateProjectV2View(input: $input) { projectV2View { ...view } }
})";

constexpr std::string_view delete_view_mutation = R"(
mutation($id: ID!) { deleteProjectV2View(input: {viewId: $id}) { clientMutationId } })";

constexpr std::string_view account_query = R"(
query($login: String!) { repositoryOwner(login: $login) { id } })";

constexpr std::string_view create_project_mutation = R"(
mutation($owner: ID!, $title: String!) {
  createProjectV2(input: {ownerId: $owner, title: $title}) { projectV2 { id number title url } }
})";

constexpr std::string_view create_field_mutation = R"(
mutation($input: CreateProjectV2FieldInput!) {
  createProjectV2Field(input: $input) { projectV2Field { ... on ProjectV2IterationField {
    id name configuration { iterations { id title start_date: startDate duration } }
  } } }
})";

void set_if_given(Json& input, std::string_view key, const std::string& value) {
  if (!value.empty()) input[key] = value;
}

/// Refuses a view of any other project.
Result<Json> find_view(const ProjectWriteArgs& args, const api::Context& context) {
  Json view = TRY(fetch_node(view_project_query, args.view_id, context));
  if (string_at(view, "project/id") == args.node_id()) return view;
  return fail(ErrorKind::refused, "view_id is not a view of that project",
              "list_project_views gives the ids.");
}

/// Some clients fill in [] or null for what they leave unset, so these count only as the one
/// change.
void drop_view_fillers(ProjectWriteArgs& args) {
  const std::array given = {!args.name.empty(), !args.layout.empty(), args.filter.has_value(),
                            args.visible_fields.has_value(), args.visible_field_names.has_value()};
  if (std::ranges::count(given, true) == 1) return;
  drop_if_empty(args.filter);
  drop_if_empty(args.visible_fields);
  drop_if_empty(args.visible_field_names);
}

/// Sets all input but the filter, which a new view does not take. `layout` is the current layout.
Result<> build_view_input(ProjectWriteArgs& args, std::string layout, const api::Context& context) {
  Json& input = args.input;
  set_if_given(input, "name", std::string(trim(args.name)));
  if (!args.layout.empty()) {
    layout = issues::upper_case(args.layout) + "_LAYOUT";
    input["layout"] = layout;
  }
  if (!args.visible_fields && !args.visible_field_names) return {};
  const std::vector<std::string> none;
  const Json chosen = TRY(select_fields(args, args.visible_fields.value_or(none),
                                        args.visible_field_names.value_or(none), context));
  if (!chosen.empty() && layout == "ROADMAP_LAYOUT")
    return fail(ErrorKind::usage, "a roadmap has no visible fields");
  Json& ids = input["configuration"]["visibleFieldIds"] = Json::array();
  for (const Json& field : chosen) ids.push_back(string_at(field, "node_id"));
  return {};
}

Result<Json> send_view_update(const Json& input, const api::Context& context) {
  const Json response =
      TRY(context.github.graphql({github::with_view(update_view_mutation), {{"input", input}}}));
  return member(response, "updateProjectV2View/projectV2View");
}

void record_created(const undo::ResourceKind& kind, const Json& node, const ProjectWriteArgs& args,
                    const api::Context& context) {
  context.write_recorder.record_creation(kind, args.address({{"node", member(node, "id")}}), node);
}

Result<policy::Actions> prepare_status_update(ProjectWriteArgs& args, const api::Context& context) {
  TRY(check_date("start_date", args.start_date));
  TRY(check_date("target_date", args.target_date));
  set_if_given(args.input, "body", args.body);
  set_if_given(args.input, "status", args.status);
  set_if_given(args.input, "startDate", args.start_date);
  set_if_given(args.input, "targetDate", args.target_date);
  if (args.input.empty())
    return fail(ErrorKind::usage, "body, status, start_date or target_date is required");
  return prepare_change(args, context);
}

Result<api::Reply> create_status_update(const ProjectWriteArgs& args, const api::Context& context) {
  Json input = args.input;
  input["projectId"] = args.node_id();
  const Json response = TRY(context.github.graphql(
      {github::with_status_update(create_status_mutation), {{"input", input}}}));
  const Json& update = member(response, "createProjectV2StatusUpdate/statusUpdate");
  record_created(undo::resources::status_update, update, args, context);
  return api::Reply{.data = status_update_shape().of(update)};
}

Result<policy::Actions> prepare_view(ProjectWriteArgs& args, const api::Context& context) {
  if (trim(args.name).empty()) return fail(ErrorKind::usage, "name must not be empty");
  policy::Actions actions = TRY(prepare_change(args, context));
  TRY(build_view_input(args, {}, context));
  args.input["projectId"] = args.node_id();
  return actions;
}

Result<api::Reply> create_view(const ProjectWriteArgs& args, const api::Context& context) {
  const Json response = TRY(
      context.github.graphql({github::with_view(create_view_mutation), {{"input", args.input}}}));
  const Json& view = member(response, "createProjectV2View/projectV2View");
  const std::string filter = args.filter.value_or("");
  const std::string_view id = string_at(view, "id");
  const Result<Json> filtered =
      filter.empty() ? Result<Json>(view)
                     : send_view_update({{"viewId", id}, {"filter", filter}}, context);
  record_created(undo::resources::project_view, filtered ? *filtered : view, args, context);
  if (filtered) return api::Reply{.data = shaped_view(*filtered)};
  return issues::failed_after({fmt::format("the view {} was created without its filter", id)},
                              filtered.error());
}

Result<policy::Actions> prepare_view_update(ProjectWriteArgs& args, const api::Context& context) {
  policy::Actions actions = TRY(prepare_change(args, context));
  const Json view = TRY(find_view(args, context));
  drop_view_fillers(args);
  TRY(build_view_input(args, std::string(string_at(view, "layout")), context));
  if (args.filter) args.input["filter"] = *args.filter;
  if (args.input.empty()) {
    return fail(ErrorKind::usage, "there is nothing to change",
                "Give name, layout, filter, visible_fields or visible_field_names.");
  }
  args.input["viewId"] = args.view_id;
  return actions;
}

Result<api::Reply> update_view(const ProjectWriteArgs& args, const api::Context& context) {
  undo::ResourceEdit edit{undo::resources::project_view, args.address({{"node", args.view_id}}),
                          undo::resources::request_fields(args.input)};
  if (args.input.contains("configuration")) edit.fields.emplace_back("visible_fields");
  const Json view = TRY(context.write_recorder.record_edit(
      edit, [&] { return send_view_update(args.input, context); }));
  return api::Reply{.data = shaped_view(view)};
}

/// GitHub does not report who created a view, so any view may be somebody else's.
Result<api::CallPlan> prepare_view_deletion(ProjectWriteArgs& args, const api::Context& context) {
  policy::Actions actions = TRY(prepare_change(args, context));
  const Json view = TRY(find_view(args, context));
  return deletion_plan(args, std::move(actions),
                       fmt::format("the view \"{}\"", string_at(view, "name")));
}

Result<api::Reply> delete_view(const ProjectWriteArgs& args, const api::Context& context) {
  TRY(context.github.graphql({delete_view_mutation, {{"id", args.view_id}}}));
  return api::Reply{.data = {{"deleted_view_id", args.view_id}}};
}

/// A new project is private.
Result<policy::Actions> prepare_project(ProjectWriteArgs& args, const api::Context& /*context*/) {
  if (trim(args.title).empty()) return fail(ErrorKind::usage, "title must not be empty");
  return policy::Actions{args.action(Effect::change)};
}

Result<api::Reply> create_project(const ProjectWriteArgs& args, const api::Context& context) {
  const Json account = TRY(context.github.graphql({account_query, {{"login", args.owner}}}));
  const std::string_view id = string_at(account, "repositoryOwner/id");
  if (id.empty())
    return fail(ErrorKind::not_found, fmt::format("no account is named {}", args.owner));
  const Json response = TRY(
      context.github.graphql({create_project_mutation, {{"owner", id}, {"title", args.title}}}));
  const Json& project = member(response, "createProjectV2/projectV2");
  context.write_recorder.record_creation(undo::resources::new_project,
                                         {{"owner", args.owner},
                                          {"project", member(project, "number")},
                                          {"node", member(project, "id")}},
                                         project);
  return api::Reply{.data = project};
}

Result<policy::Actions> prepare_iterations(ProjectWriteArgs& args, const api::Context& context) {
  if (args.start_date.empty()) return fail(ErrorKind::usage, "start_date must not be empty");
  TRY(check_date("start_date", args.start_date));
  for (const Iteration& iteration : args.iterations)
    TRY(check_date("an iteration's start_date", iteration.start_date));
  return prepare_change(args, context);
}

Result<api::Reply> create_iterations(const ProjectWriteArgs& args, const api::Context& context) {
  Json iterations = Json::array();
  for (const auto& [title, start_date, duration] : args.iterations) {
    iterations.push_back({{"title", title}, {"startDate", start_date}, {"duration", duration}});
  }
  const Json configuration = {{"startDate", args.start_date},
                              {"duration", args.iteration_duration},
                              {"iterations", iterations}};
  const Json input = {{"projectId", args.node_id()},
                      {"dataType", "ITERATION"},
                      {"name", args.field_name},
                      {"iterationConfiguration", configuration}};
  const Json response = TRY(context.github.graphql({create_field_mutation, {{"input", input}}}));
  const Json& field = member(response, "createProjectV2Field/projectV2Field");
  record_created(undo::resources::project_field, field, args, context);
  return api::Reply{.data = field};
}

}  // namespace

Result<policy::Actions> prepare_change(ProjectWriteArgs& args, const api::Context& context) {
  TRY(find_project(args, context));
  policy::Actions actions{args.action(Effect::change)};
  // Otherwise what the call returns would count as private to the account.
  if (args.is_public()) actions.push_back(args.action(Effect::read));
  return actions;
}

api::CallPlan deletion_plan(const ProjectWriteArgs& args, policy::Actions actions,
                            std::string what) {
  actions.front().effect = Effect::delete_content;
  const std::string preview =
      fmt::format("Delete from project {} of {}: {}", args.number, args.owner, what);
  return {.actions = std::move(actions),
          .approval_key = std::move(what),
          .preview = [preview](const api::Context& /*context*/) { return std::string(preview); }};
}

std::vector<api::Method<ProjectWriteArgs>> project_methods() {
  return {{"create_project_status_update",
           prepare_status_update,
           create_status_update,
           {},
           {"project_number"},
           {"removes the status update", {}, true}},
          {"create_project_view",
           prepare_view,
           create_view,
           {},
           {"project_number", "name", "layout"},
           {"removes the view"}},
          {"update_project_view",
           prepare_view_update,
           update_view,
           view_shape().items(),
           {"project_number", "view_id"},
           {"restores the view's name, layout, filter and fields"}},
          {"delete_project_view",
           prepare_view_deletion,
           delete_view,
           {},
           {"project_number", "view_id"},
           api::irreversible("GitHub cannot bring back a deleted view.")},
          {"create_project",
           prepare_project,
           create_project,
           {},
           {"title"},
           {"closes the project", "The closed project stays."}},
          {"create_iteration_field",
           prepare_iterations,
           create_iterations,
           {},
           {"project_number", "field_name", "iteration_duration", "start_date"},
           {"removes the field"}}};
}

}  // namespace hubward::tools::projects
