// What the project tools share. A project belongs to an account, and is public or private
// regardless of the repositories of its items.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "tools/api/repository_arguments.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools::projects {

struct ProjectArgs {
  std::string owner;
  /// The type is "org" or "user". If the caller omits it, `fetch_for_owner` fills it in.
  std::string owner_type;
  std::int64_t number = 0;
  /// The project as the REST API returns it. `find_project` fills it in.
  Json project;

  [[nodiscard]] github::Route projects_route() const {
    return github::Route() / (owner_type == "user" ? "users" : "orgs") / owner / "projectsV2";
  }
  [[nodiscard]] github::Route route() const { return projects_route() / number; }
  [[nodiscard]] std::string_view node_id() const { return string_at(project, "node_id"); }
  [[nodiscard]] bool is_public() const { return member(project, "public") == true; }
  /// Returns the project's undo address, plus `more` to identify something within the project.
  [[nodiscard]] Json address(const Json& more) const;
  /// Returns `effect` on the owner, with the project's visibility.
  [[nodiscard]] policy::Action action(Effect effect) const;
};

api::Binding<ProjectArgs> project_owner();
api::Binding<ProjectArgs> owner_type();
api::Binding<ProjectArgs> project_number();

/// Fetches `route()`. If `owner_type` is empty, tries "org" and then "user", and keeps the type.
Result<github::FetchedPage> fetch_for_owner(ProjectArgs& args, const api::Context& context,
                                            const std::function<github::Route()>& route);
Result<> find_project(ProjectArgs& args, const api::Context& context);

/// Fetches the node `id` with a query that has `nodes(ids: [$id])`. Fails if the query does not
/// cover the node's type.
Result<Json> fetch_node(std::string_view query, std::string_view id, const api::Context& context,
                        Json variables = Json::object());

/// Returns all of the project's fields, as the REST API gives them.
Result<Json> fetch_fields(const ProjectArgs& args, const api::Context& context);
Result<Json> field_with_id(const Json& fields, std::string_view id);
/// Finds a field by name, ignoring case. Fails unless exactly one matches.
Result<Json> find_field(const Json& fields, std::string_view name);
/// Returns the fields that `ids` or `names` lists, in that order. Fails if both lists are given.
Result<Json> select_fields(const ProjectArgs& args, std::span<const std::string> ids,
                           std::span<const std::string> names, const api::Context& context);

/// Accepts YYYY-MM-DD and "". The error calls the value `name`.
Result<> check_date(std::string_view name, std::string_view date);

// Only people whom the owner admits can write these, so the owner counts as their author.
const api::Shape& project_shape();
const api::Shape& field_shape();
const api::Shape& status_update_shape();
const api::Shape& view_shape();
Json shaped_view(const Json& node);

}  // namespace hubward::tools::projects
