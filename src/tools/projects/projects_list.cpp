#include <algorithm>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "protocols/github/documents.hpp"
#include "tools/projects/item.hpp"

namespace hubward::tools::projects_list {
namespace {

constexpr std::int64_t largest_page = 50;

constexpr std::string_view updates_query = R"(
query($id: ID!, $first: Int, $last: Int, $after: String, $before: String) {
  nodes(ids: [$id]) { ... on ProjectV2 {
    list: statusUpdates(first: $first, last: $last, after: $after, before: $before,
                        orderBy: {field: CREATED_AT, direction: DESC}) {
      nodes { ...update }
      pageInfo { hasNextPage hasPreviousPage startCursor endCursor }
    }
  } }
})";

constexpr std::string_view views_query = R"(
query($id: ID!, $first: Int, $last: Int, $after: String, $before: String) {
  nodes(ids: [$id]) { ... on ProjectV2 {
    list: views(first: $first, last: $last, after: $after, before: $before) {
      nodes { ...view }
      pageInfo { hasNextPage hasPreviousPage startCursor endCursor }
    }
  } }
})";

struct Arguments : projects::OnProject, projects::WithFields {
  std::string query;
  std::optional<std::int64_t> per_page;
  std::string after;
  std::string before;
  /// The page of projects. The prepare step fetches it to find out whether any is private.
  github::Fetched page;

  [[nodiscard]] std::int64_t page_size() const {
    return std::min(per_page.value_or(largest_page), largest_page);
  }
  [[nodiscard]] github::Route paged(const github::Route& route) const {
    return route.with("per_page", page_size()).with("after", after).with("before", before);
  }
};

/// A cursor is "" if there is no such page.
api::Reply reply_with(std::string_view list, Json entries, std::string_view next,
                      std::string_view previous) {
  Json info = {{"hasNextPage", !next.empty()}, {"hasPreviousPage", !previous.empty()}};
  if (!next.empty()) info["nextCursor"] = next;
  if (!previous.empty()) info["prevCursor"] = previous;
  const auto pager = [list](const Json& whole, std::size_t room) -> Result<api::Page> {
    api::Page page{whole};
    if (api::keep_what_fits(page.data[list], room)) {
      // GitHub's cursor would skip the entries that were dropped.
      page.data["pageInfo"].erase("nextCursor");
      page.data["pageInfo"]["hasNextPage"] = true;
      page.goes_on("This page was cut; request a smaller one to get a cursor",
                   {{"per_page", page.data[list].size()}});
    } else if (const Json& cursor = member(whole, "pageInfo/nextCursor"); !cursor.is_null()) {
      page.goes_on("There is a next page", {{"after", cursor}});
    }
    return page;
  };
  return {.data = {{list, std::move(entries)}, {"pageInfo", std::move(info)}}, .pager = pager};
}

std::string cursor_in(std::string_view link, std::string_view name) {
  take_until(link, '?');
  for (std::string_view parameter : split(link, '&')) {
    if (take_until(parameter, '=') == name) return percent_decoded(parameter);
  }
  return {};
}

api::Reply reply_with(std::string_view list, Json entries, const github::Fetched& page) {
  return reply_with(list, std::move(entries), cursor_in(page.next_link, "after"),
                    cursor_in(page.previous_link, "before"));
}

Result<> check_cursors(const Arguments& arguments) {
  if (arguments.after.empty() || arguments.before.empty()) return {};
  return fail(ErrorKind::usage, "give after or before, not both");
}

Result<policy::Actions> prepare_projects(Arguments& arguments, const api::Context& context) {
  TRY(check_cursors(arguments));
  arguments.page = TRY(projects::ask_owner(arguments, context, [&] {
    return arguments.paged(arguments.projects_route()).with("q", arguments.query);
  }));
  const bool are_public = std::ranges::all_of(
      arguments.page.body, [](const Json& project) { return member(project, "public") == true; });
  if (!are_public) return reading_privately(arguments.owner);
  return policy::Actions{
      {.repository = arguments.owner, .visibility = policy::Visibility::everyone}};
}

Result<api::Reply> list_projects(const Arguments& arguments, const api::Context& /*context*/) {
  Json shaped = projects::project_shape().of(arguments.page.body);
  for (Json& project : shaped) {
    if (project.is_object()) project["owner_type"] = arguments.owner_type;
  }
  return reply_with("projects", std::move(shaped), arguments.page);
}

Result<policy::Actions> prepare(Arguments& arguments, const api::Context& context) {
  TRY(check_cursors(arguments));
  TRY(projects::find_project(arguments, context));
  return policy::Actions{arguments.action(Effect::read)};
}

Result<api::Reply> list_fields(const Arguments& arguments, const api::Context& context) {
  const github::Fetched page =
      TRY(context.github.fetch(arguments.paged(arguments.route() / "fields")));
  return reply_with("fields", projects::field_shape().of(page.body), page);
}

Result<api::Reply> list_items(const Arguments& arguments, const api::Context& context) {
  const github::Route route =
      TRY(arguments.asking(arguments.route() / "items", arguments, context));
  const github::Fetched page =
      TRY(context.github.fetch(arguments.paged(route).with("q", arguments.query)));
  Json items = Json::array();
  for (const Json& item : page.body) items.push_back(projects::wrapped_item(item, arguments.owner));
  return reply_with("items", std::move(items), page);
}

Result<api::Reply> list_nodes(const Arguments& arguments, const api::Context& context,
                              std::string_view list, const std::string& query,
                              Json (*shaped)(const Json&)) {
  Json paging = {{arguments.before.empty() ? "first" : "last", arguments.page_size()}};
  if (!arguments.after.empty()) paging["after"] = arguments.after;
  if (!arguments.before.empty()) paging["before"] = arguments.before;
  const Json project =
      TRY(projects::node_of(query, arguments.node_id(), context, std::move(paging)));
  Json entries = Json::array();
  for (const Json& node : member(project, "list/nodes")) {
    if (node.is_object()) entries.push_back(shaped(node));
  }
  const Json& info = member(project, "list/pageInfo");
  return reply_with(list, std::move(entries),
                    member(info, "hasNextPage") == true ? string_at(info, "endCursor") : "",
                    member(info, "hasPreviousPage") == true ? string_at(info, "startCursor") : "");
}

Result<api::Reply> list_status_updates(const Arguments& arguments, const api::Context& context) {
  return list_nodes(arguments, context, "statusUpdates", github::with_status_update(updates_query),
                    [](const Json& node) { return projects::status_update_shape().of(node); });
}

Result<api::Reply> list_views(const Arguments& arguments, const api::Context& context) {
  return list_nodes(arguments, context, "views", github::with_view(views_query),
                    projects::shaped_view);
}

}  // namespace

api::Tool tool() {
  const std::vector<std::string_view> needs = {"project_number"};
  return api::declare<Arguments>(
      {.name = "projects_list",
       .title = "List projects and their parts",
       .description =
           "List an account's projects, or one project's fields, items, status updates or views.",
       .toolset = "projects",
       .mutability = api::Mutability::reads,
       .scopes = {"read:project"}},
      {projects::project_owner(true), projects::owner_type(), projects::project_number(),
       api::optional("query", &Arguments::query,
                     "Filters projects or items, as in GitHub's filter bar: is:open status:Done"),
       projects::fields(), projects::field_names(),
       api::optional("per_page", &Arguments::per_page, "Up to 50", a_number),
       api::optional("after", &Arguments::after, "nextCursor"),
       api::optional("before", &Arguments::before, "prevCursor")},
      {},
      {{"list_projects", prepare_projects, list_projects,
        projects::project_shape().items("projects")},
       {"list_project_fields", prepare, list_fields, projects::field_shape().items("fields"),
        needs},
       {"list_project_items", prepare, list_items, projects::wrapped_items("items"), needs},
       {"list_project_status_updates", prepare, list_status_updates,
        projects::status_update_shape().items("statusUpdates"), needs},
       {"list_project_views", prepare, list_views, projects::view_shape().items("views"), needs}});
}

}  // namespace hubward::tools::projects_list
