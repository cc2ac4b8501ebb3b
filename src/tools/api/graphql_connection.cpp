#include "tools/api/graphql_connection.hpp"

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
  std::vector<std::string> cursors;
  for (const Json& edge : member(connection, "edges")) {
    if (!member(edge, "node").is_object()) continue;
    nodes.push_back(node.of(member(edge, "node")));
    cursors.emplace_back(string_at(edge, "cursor"));
  }
  Json data;
  data[list] = std::move(nodes);
  data["pageInfo"] = member(connection, "pageInfo");
  data["totalCount"] = member(connection, "totalCount");
  return {.data = std::move(data), .pager = by_cursor(std::move(cursors), list)};
}

}  // namespace hubward::tools
