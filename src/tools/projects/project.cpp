#include "tools/projects/project.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tools/api/shared_shapes.hpp"

namespace hubward::tools::projects {

using api::phrase;
using api::prose;
using api::Shape;

Json ProjectArgs::address(const Json& more) const {
  Json all = {{"owner", owner},
              {"owner_type", owner_type},
              {"project", number},
              {"project_node", node_id()}};
  all.update(more);
  return all;
}

policy::Action ProjectArgs::action(Effect effect) const {
  return {.effect = effect,
          .repository = owner,
          .visibility = is_public() ? policy::Visibility::public_ : policy::Visibility::private_};
}

api::Binding<ProjectArgs> project_owner() {
  return api::optional("owner", &ProjectArgs::owner, "The project's user or organisation",
                       {.format = StringFormat::slug});
}

api::Binding<ProjectArgs> owner_type() {
  return api::optional("owner_type", &ProjectArgs::owner_type, "Found out if left out",
                       {.choices = {"user", "org"}});
}

api::Binding<ProjectArgs> project_number() {
  return api::optional("project_number", &ProjectArgs::number, "", positive_int);
}

Result<github::FetchedPage> fetch_for_owner(ProjectArgs& args, const api::Context& context,
                                            const std::function<github::Route()>& route) {
  if (args.owner_type.empty()) {
    args.owner_type = "org";
    Result<github::FetchedPage> found = context.github.fetch(route());
    if (found || found.error().status != 404) return found;
    args.owner_type = "user";
  }
  return context.github.fetch(route());
}

Result<> find_project(ProjectArgs& args, const api::Context& context) {
  args.project = TRY(fetch_for_owner(args, context, [&] { return args.route(); })).body;
  if (member(args.project, "public").is_boolean()) return {};
  return fail(ErrorKind::failed, "GitHub's reply does not say who can see the project");
}

Result<Json> fetch_node(std::string_view query, std::string_view id, const api::Context& context,
                        Json variables) {
  variables["id"] = id;
  const Json response = TRY(context.github.graphql({query, std::move(variables)}));
  const Json& nodes = member(response, "nodes");
  if (nodes.is_array() && !nodes.empty() && !nodes.front().empty()) return nodes.front();
  return fail(ErrorKind::not_found,
              fmt::format("\"{}\" is the id of another kind of object", abridged(id, 60)),
              "projects_list gives the ids.");
}

Result<Json> fetch_fields(const ProjectArgs& args, const api::Context& context) {
  Json fields = Json::array();
  TRY(context.github.list(args.route() / "fields", [&](const Json& field) {
    fields.push_back(field);
    return true;
  }));
  return fields;
}

Result<Json> field_with_id(const Json& fields, std::string_view id) {
  for (const Json& field : fields) {
    if (to_text(member(field, "id")) == id) return field;
  }
  return fail(ErrorKind::not_found,
              fmt::format("the project has no field with the id {}", abridged(id, 60)),
              "list_project_fields gives the ids.");
}

Result<Json> find_field(const Json& fields, std::string_view name) {
  const auto is_wanted = [name](const Json& field) {
    return equal_ignoring_case(string_at(field, "name"), name);
  };
  const auto count = std::ranges::count_if(fields, is_wanted);
  if (count == 1) return *std::ranges::find_if(fields, is_wanted);
  return fail(ErrorKind::not_found,
              fmt::format("the project has {} named \"{}\"",
                          count == 0 ? "no field" : "several fields", abridged(name, 60)),
              "list_project_fields gives their names and ids.");
}

Result<Json> select_fields(const ProjectArgs& args, std::span<const std::string> ids,
                           std::span<const std::string> names, const api::Context& context) {
  if (!ids.empty() && !names.empty())
    return fail(ErrorKind::usage, "give fields by their ids or by their names, not both");
  Json chosen = Json::array();
  if (ids.empty() && names.empty()) return chosen;
  const Json fields = TRY(fetch_fields(args, context));
  for (const std::string& each : ids.empty() ? names : ids) {
    Json field = TRY(ids.empty() ? find_field(fields, each) : field_with_id(fields, each));
    if (std::ranges::count(chosen, field) == 0) chosen.push_back(std::move(field));
  }
  return chosen;
}

Result<> check_date(std::string_view name, std::string_view date) {
  if (date.empty() || (date.size() == std::string_view("YYYY-MM-DD").size() &&
                       api::check_format(date, StringFormat::time)))
    return {};
  return fail(ErrorKind::usage, fmt::format("{} must be a date, as YYYY-MM-DD", name));
}

const Shape& project_shape() {
  static const Shape shape{"id",
                           "node_id",
                           {"owner?", shapes::user()},
                           {"creator?", shapes::user()},
                           prose("title"),
                           prose("description?"),
                           "public",
                           "closed_at?",
                           "created_at",
                           "updated_at",
                           "deleted_at?",
                           "number",
                           prose("short_description?"),
                           {"deleted_by?", shapes::user()}};
  return shape;
}

const Shape& field_shape() {
  static const Shape title{phrase("raw")};
  static const Shape text{prose("raw")};
  static const Shape option{"id", {"name", title}, "color", {"description?", text}};
  static const Shape iteration{"id", {"title", title}, "start_date", "duration", "completed?"};
  static const Shape configuration{"start_day?", "duration", {"iterations", iteration}};
  static const Shape shape{"id",
                           "node_id",
                           phrase("name"),
                           "data_type",
                           "issue_field_id?",
                           {"options?", option},
                           {"configuration?", configuration},
                           "created_at",
                           "updated_at"};
  return shape;
}

const Shape& status_update_shape() {
  static const Shape account{"login"};
  static const Shape shape{"id",
                           prose("body?"),
                           "status?",
                           "created_at=createdAt",
                           "start_date?=startDate",
                           "target_date?=targetDate",
                           {"creator?", account}};
  return shape;
}

const Shape& view_shape() {
  static const Shape shape{
      "id",     "number",         phrase("name"),
      "layout", phrase("filter"), "visible_fields=configuration/visibleFields/nodes/*/databaseId"};
  return shape;
}

Json shaped_view(const Json& node) {
  Json view = view_shape().of(node);
  std::string_view layout = string_at(node, "layout");
  consume_suffix(layout, "_LAYOUT");
  view.update({{"layout", lowered(layout)}, {"filter", string_at(node, "filter")}});
  return view;
}

}  // namespace hubward::tools::projects
