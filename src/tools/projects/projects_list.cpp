#include <algorithm>

#include "protocols/github/documents.hpp"
#include "tools/api/paging.hpp"
#include "tools/projects/item.hpp"

namespace hubward::tools::projects_list {
namespace {

constexpr std::int64_t max_page_size = 50;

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

struct Arguments : projects::ProjectArgs, projects::FieldSelection {
  std::string query;
  std::optional<std::int64_t> per_page;
  std::string after;
  std::string before;
  /// The page of projects. The prepare step fetches it to find out whether any is private.
  github::FetchedPage page;

  [[nodiscard]] std::int64_t page_size() const {
    return std::min(per_page.value_or(max_page_size), max_page_size);
  }
  [[nodiscard]] github::Route paged(const github::Route& route) const {
    return route.with("per_page", page_size()).with("after", after).with("before", before);
  }
};

/// A cursor is "" if there is no such page.
api::Reply page_reply(std::string_view list, Json entries, std::string_view next,
                      std::string_view previous) {
  Json info = {{"hasNextPage", !next.empty()}, {"hasPreviousPage", !previous.empty()}};
  if (!next.empty()) info["nextCursor"] = next;
  if (!previous.empty()) info["prevCursor"] = previous;
  const auto pager = [list](const Json& whole, std::size_t budget) -> Result<api::Page> {
    api::Page page{whole};
    if (api::truncate_to_fit(page.data[list], budget)) {
      // GitHub's cursor would skip the entries that were dropped.
      page.data["pageInfo"].erase("nextCursor");
      page.data["pageInfo"]["hasNextPage"] = true;
      page.note_next("This page was cut; request a smaller one to get a cursor",
                     {{"per_page", page.data[list].size()}});
    } else if (const Json& cursor = member(whole, "pageInfo/nextCursor"); !cursor.is_null()) {
      page.note_next("There is a next page", {{"after", cursor}});
    }
    return page;
  };
  return {.data = {{list, std::move(entries)}, {"pageInfo", std::move(info)}}, .pager = pager};
}

api::Reply page_reply(std::string_view list, Json entries, const github::FetchedPage& page) {
  return page_reply(list, std::move(entries), cursor_in(page.next_link, "after"),
                    cursor_in(page.previous_link, "before"));
}

Result<> check_cursors(const Arguments& args) {
  if (args.after.empty() || args.before.empty()) return {};
  return fail(ErrorKind::usage, "give after or before, not both");
}

Result<policy::Actions> prepare_projects(Arguments& args, const api::Context& context) {
  TRY(check_cursors(args));
  args.page = TRY(projects::fetch_for_owner(
      args, context, [&] { return args.paged(args.projects_route()).with("q", args.query); }));
  const bool are_public = std::ranges::all_of(
      args.page.body, [](const Json& project) { return member(project, "public") == true; });
  if (!are_public) return private_read(args.owner);
  return policy::Actions{{.repository = args.owner, .visibility = policy::Visibility::public_}};
}

Result<api::Reply> list_projects(const Arguments& args, const api::Context& /*context*/) {
  Json shaped = projects::project_shape().of(args.page.body);
  for (Json& project : shaped) {
    if (project.is_object()) project["owner_type"] = args.owner_type;
  }
  return page_reply("projects", std::move(shaped), args.page);
}

Result<policy::Actions> prepare(Arguments& args, const api::Context& context) {
  TRY(check_cursors(args));
  TRY(projects::find_project(args, context));
  return policy::Actions{args.action(Effect::read)};
}

Result<api::Reply> list_fields(const Arguments& args, const api::Context& context) {
  const github::FetchedPage page = TRY(context.github.fetch(args.paged(args.route() / "fields")));
  return page_reply("fields", projects::field_shape().of(page.body), page);
}

Result<api::Reply> list_items(const Arguments& args, const api::Context& context) {
  const github::Route route = TRY(args.add_to(args.route() / "items", args, context));
  const github::FetchedPage page =
      TRY(context.github.fetch(args.paged(route).with("q", args.query)));
  Json items = Json::array();
  for (const Json& item : page.body) items.push_back(projects::wrapped_item(item, args.owner));
  return page_reply("items", std::move(items), page);
}

Result<api::Reply> list_nodes(const Arguments& args, const api::Context& context,
                              std::string_view list, const std::string& query,
                              Json (*shaped)(const Json&)) {
  Json paging = {{args.before.empty() ? "first" : "last", args.page_size()}};
  if (!args.after.empty()) paging["after"] = args.after;
  if (!args.before.empty()) paging["before"] = args.before;
  const Json project = TRY(projects::fetch_node(query, args.node_id(), context, std::move(paging)));
  Json entries = Json::array();
  for (const Json& node : member(project, "list/nodes")) {
    if (node.is_object()) entries.push_back(shaped(node));
  }
  const Json& info = member(project, "list/pageInfo");
  return page_reply(list, std::move(entries),
                    member(info, "hasNextPage") == true ? string_at(info, "endCursor") : "",
                    member(info, "hasPreviousPage") == true ? string_at(info, "startCursor") : "");
}

Result<api::Reply> list_status_updates(const Arguments& args, const api::Context& context) {
  return list_nodes(args, context, "statusUpdates", github::with_status_update(updates_query),
                    [](const Json& node) { return projects::status_update_shape().of(node); });
}

Result<api::Reply> list_views(const Arguments& args, const api::Context& context) {
  return list_nodes(args, context, "views", github::with_view(views_query), projects::shaped_view);
}

}  // namespace

api::Tool tool() {
  const std::vector<std::string_view> required_args = {"project_number"};
  return api::declare<Arguments>(
      {.name = "projects_list",
       .title = "List projects and their parts",
       .description =
           "List an account's projects, or one project's fields, items, status updates or views.",
       .toolset = "projects",
       .scopes = {"read:project"}},
      {api::required(projects::project_owner()), projects::owner_type(), projects::project_number(),
       api::optional("query", &Arguments::query,
                     "Filters projects or items, as in GitHub's filter bar: is:open status:Done"),
       projects::fields(), projects::field_names(),
       api::optional("per_page", &Arguments::per_page, "Up to 50", positive_int),
       api::optional("after", &Arguments::after, "nextCursor"),
       api::optional("before", &Arguments::before, "prevCursor")},
      {},
      {{"list_projects", prepare_projects, list_projects,
        projects::project_shape().items("projects")},
       {"list_project_fields", prepare, list_fields, projects::field_shape().items("fields"),
        required_args},
       {"list_project_items", prepare, list_items, projects::wrapped_items("items"), required_args},
       {"list_project_status_updates", prepare, list_status_updates,
        projects::status_update_shape().items("statusUpdates"), required_args},
       {"list_project_views", prepare, list_views, projects::view_shape().items("views"),
        required_args}});
}

}  // namespace hubward::tools::projects_list
