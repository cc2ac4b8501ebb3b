#include "tools/api/graphql_connection.hpp"

#include <fmt/format.h>

#include "tools/api/paging.hpp"

namespace hubward::tools {

Json CursorArgs::variables_in(const RepoArgs& repository) const {
  Json variables = {{"owner", repository.owner}, {"repo", repository.repo}, {"first", page_size()}};
  if (!after.empty()) variables["after"] = after;
  return variables;
}

api::Binding<CursorArgs> CursorArgs::after_binding() {
  return api::optional("after", &CursorArgs::after, "The last page's endCursor");
}

api::Reply connection_page(const Json& connection, std::string_view list, const api::Shape& node) {
  Json nodes = Json::array();
  for (const Json& edge : member(connection, "edges")) {
    if (member(edge, "node").is_object()) nodes.push_back(node.of(member(edge, "node")));
  }
  Json data;
  data[list] = std::move(nodes);
  data["pageInfo"] = member(connection, "pageInfo");
  data["totalCount"] = member(connection, "totalCount");
  return {.data = std::move(data), .pager = by_edges(connection, list)};
}

api::Pager by_edges(const Json& connection, std::string_view list) {
  std::vector<std::string> cursors;
  for (const Json& edge : member(connection, "edges")) {
    if (member(edge, "node").is_object()) cursors.emplace_back(string_at(edge, "cursor"));
  }
  return by_cursor(std::move(cursors), list);
}

api::Pager with_nested_list(api::Pager pager, NestedList nested) {
  return [=, pager = std::move(pager)](const Json& whole, std::size_t budget) -> Result<api::Page> {
    api::Page page = TRY(pager(whole, budget));
    for (Json& parent : page.data[nested.parents]) {
      if (!parent.contains(nested.key)) continue;
      Json& list = parent[nested.key];
      api::truncate_to_fit(list, budget);
      const std::int64_t total = integer_at(parent, nested.total).value_or(0);
      if (std::ssize(list) >= total) continue;
      page.notes.push_back(
          fmt::format("{} {} has {} {}, of which the first {} are shown. The rest are on GitHub.",
                      nested.parent_noun, string_at(parent, "id"), total, nested.key, list.size()));
    }
    return page;
  };
}

}  // namespace hubward::tools
