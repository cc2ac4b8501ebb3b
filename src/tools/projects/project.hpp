// What the tools on projects share. A project belongs to an account, and is public or private by
// itself, whatever the repositories of its items are.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/api/repository_arguments.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools::projects {

struct OnProject {
  std::string owner;
  /// "org" or "user". If it is left out, `ask_owner` settles it.
  std::string owner_type;
  std::int64_t number = 0;
  /// As the REST API gives it, once `find_project` has settled it.
  Json project;

  [[nodiscard]] github::Route projects_route() const {
    return github::Route() / (owner_type == "user" ? "users" : "orgs") / owner / "projectsV2";
  }
  [[nodiscard]] github::Route route() const { return projects_route() / number; }
  [[nodiscard]] std::string_view node_id() const { return string_at(project, "node_id"); }
  [[nodiscard]] bool is_public() const { return member(project, "public") == true; }
  /// As the kinds of resource of a project take it, with `more` for something within it.
  [[nodiscard]] Json address(const Json& more) const;
  /// `effect` on the owner, as visible as the project is.
  [[nodiscard]] policy::Action action(Effect effect) const;
};

api::Binding<OnProject> project_owner(bool is_required);
api::Binding<OnProject> owner_type();
api::Binding<OnProject> project_number();

/// Fetches what `route` gives for an organisation or, failing that, for a user.
Result<github::Fetched> ask_owner(OnProject& arguments, const api::Context& context,
                                  const std::function<github::Route()>& route);
Result<> find_project(OnProject& arguments, const api::Context& context);

/// The node `id`, by a query that has `nodes(ids: [$id])`. Fails if it is of no kind that the query
/// knows.
Result<Json> node_of(std::string_view query, std::string_view id, const api::Context& context,
                     Json variables = Json::object());

/// All of the project's fields, as the REST API gives them.
Result<Json> fields_of(const OnProject& arguments, const api::Context& context);
Result<Json> field_with_id(const Json& fields, std::string_view id);
/// Letter case does not count.
Result<Json> field_named(const Json& fields, std::string_view name);
/// The fields that one of two lists names, in its order.
Result<Json> fields_chosen(const OnProject& arguments, std::span<const std::string> ids,
                           std::span<const std::string> names, const api::Context& context);

/// `name` is what the failure calls it. An empty one passes.
Result<> check_date(std::string_view name, std::string_view date);

// Only those whom the owner lets in can write these, so the account counts as their author.
const api::Shape& project_shape();
const api::Shape& field_shape();
const api::Shape& status_update_shape();
const api::Shape& view_shape();
Json shaped_view(const Json& node);

}  // namespace hubward::tools::projects
