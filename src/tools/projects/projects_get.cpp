#include "protocols/github/documents.hpp"
#include "tools/projects/item.hpp"

namespace hubward::tools::projects_get {
namespace {

constexpr std::string_view update_query = R"(
query($id: ID!) {
  nodes(ids: [$id]) { ... on ProjectV2StatusUpdate {
    ...update
    project { public owner { ... on Actor { login } } }
  } }
})";

constexpr std::string_view view_query = R"(
query($id: ID!) {
  nodes(ids: [$id]) { ... on ProjectV2View {
    ...view
    project { public owner { ... on Actor { login } } }
  } }
})";

struct Arguments : projects::ProjectArgs, projects::FieldSelection {
  std::int64_t field_id = 0;
  std::int64_t item_id = 0;
  std::string status_update_id;
  std::string view_id;
  /// The status update or the view, once the prepare step has fetched it.
  Json node;
};

Result<policy::Actions> prepare(Arguments& args, const api::Context& context) {
  TRY(projects::find_project(args, context));
  return policy::Actions{args.action(Effect::read)};
}

/// The action is on the node's own project, whichever project the other arguments name.
Result<policy::Actions> prepare_node(Arguments& args, Result<Json> node) {
  args.node = TRY(std::move(node));
  args.project = member(args.node, "project");
  args.owner = string_at(args.project, "owner/login");
  if (args.owner.empty())
    return fail(ErrorKind::failed, "GitHub's reply does not say whose project it is");
  return policy::Actions{args.action(Effect::read)};
}

Result<policy::Actions> prepare_update(Arguments& args, const api::Context& context) {
  return prepare_node(args, projects::fetch_node(github::with_status_update(update_query),
                                                 args.status_update_id, context));
}

Result<policy::Actions> prepare_view(Arguments& args, const api::Context& context) {
  return prepare_node(args,
                      projects::fetch_node(github::with_view(view_query), args.view_id, context));
}

Result<api::Reply> get_project(const Arguments& args, const api::Context& /*context*/) {
  return api::Reply{.data = projects::project_shape().of(args.project)};
}

Result<api::Reply> get_field(const Arguments& args, const api::Context& context) {
  const Json field = TRY(context.github.get(args.route() / "fields" / args.field_id));
  return api::Reply{.data = projects::field_shape().of(field)};
}

Result<api::Reply> get_item(const Arguments& args, const api::Context& context) {
  const github::Route route =
      TRY(args.add_to(args.route() / "items" / args.item_id, args, context));
  const Json item = TRY(context.github.get(route));
  return api::Reply{.data = projects::wrapped_item(item, args.owner)};
}

Result<api::Reply> get_update(const Arguments& args, const api::Context& /*context*/) {
  return api::Reply{.data = projects::status_update_shape().of(args.node)};
}

Result<api::Reply> get_view(const Arguments& args, const api::Context& /*context*/) {
  return api::Reply{.data = projects::shaped_view(args.node)};
}

}  // namespace

api::Tool tool() {
  return api::declare<Arguments>(
      {.name = "projects_get",
       .title = "Read a project or a part of it",
       .description = "Read a project, or one of its fields or items (with owner and "
                      "project_number), or a status update or view (by its id alone).",
       .toolset = "projects",
       .scopes = {"read:project"}},
      {projects::project_owner(), projects::owner_type(), projects::project_number(),
       api::optional("field_id", &Arguments::field_id, "", positive_int),
       api::optional("item_id", &Arguments::item_id, "The item's id, not its issue's",
                     positive_int),
       projects::fields(), projects::field_names(),
       api::optional("status_update_id", &Arguments::status_update_id, "",
                     {.format = StringFormat::phrase}),
       api::optional("view_id", &Arguments::view_id, "", {.format = StringFormat::phrase})},
      {},
      {{"get_project",
        prepare,
        get_project,
        projects::project_shape().items(),
        {"owner", "project_number"}},
       {"get_project_field",
        prepare,
        get_field,
        projects::field_shape().items(),
        {"owner", "project_number", "field_id"}},
       {"get_project_item",
        prepare,
        get_item,
        projects::wrapped_items(),
        {"owner", "project_number", "item_id"}},
       {"get_project_status_update",
        prepare_update,
        get_update,
        projects::status_update_shape().items(),
        {"status_update_id"}},
       {"get_project_view", prepare_view, get_view, projects::view_shape().items(), {"view_id"}}});
}

}  // namespace hubward::tools::projects_get
