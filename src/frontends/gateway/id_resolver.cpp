#include "frontends/gateway/id_resolver.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::gateway {
namespace {

constexpr std::string_view node_table = "nodes";
constexpr std::string_view repository_table = "repositories";

constexpr std::string_view nodes_query = R"(query HubwardNodes($ids: [ID!]!) { nodes(ids: $ids) {
  __typename
  ... on Repository { nameWithOwner }
  ... on RepositoryNode { repository { nameWithOwner } }
  ... on GitObject { repository { nameWithOwner } }
  ... on Issue { number }
  ... on Discussion { number }
  ... on PullRequest { number baseRefName }
  ... on Ref { prefix name repository { nameWithOwner } }
  ... on Label { repository { nameWithOwner } }
  ... on Milestone { repository { nameWithOwner } }
  ... on Release { repository { nameWithOwner } }
  ... on CheckRun { repository { nameWithOwner } }
  ... on CheckSuite { repository { nameWithOwner } }
  ... on Deployment { repository { nameWithOwner } }
  ... on PullRequestReviewThread { repository { nameWithOwner } }
  ... on BranchProtectionRule { protects: repository { nameWithOwner } }
  ... on DiscussionComment { discussion { number repository { nameWithOwner } } }
} })";

classify::Node node_from(const Json& found) {
  classify::Node node{
      .type = std::string(string_at(found, "__typename")),
      .number =
          integer_at(found, "number").value_or(integer_at(found, "discussion/number").value_or(0)),
      .ref = fmt::format("{}{}{}", string_at(found, "baseRefName"), string_at(found, "prefix"),
                         string_at(found, "name"))};
  for (const std::string_view path :
       {"nameWithOwner", "repository/nameWithOwner", "protects/nameWithOwner",
        "discussion/repository/nameWithOwner"}) {
    node.repository += string_at(found, path);
  }
  return node;
}

/// An unknown id gives an error beside the other nodes, for which `Api::graphql` would fail.
Result<Json> fetch_nodes(Call& call, std::span<const std::string> ids) {
  const github::HttpRequest request{
      .method = "POST",
      .url = call.api.host().graphql(),
      .headers = {"Content-Type: application/json"},
      .body = to_text(
          {{"query", nodes_query}, {"variables", {{"ids", std::vector(ids.begin(), ids.end())}}}}),
      .is_graphql_query = true};
  Result<github::HttpReply> reply =
      call.state.github.client.send(request, call.deadline, ignore_progress);
  if (!reply)
    return fail(ErrorKind::failed,
                "cannot look up what the request's ids stand for: " + reply.error().text());
  return member(TRY(parse_json(reply->body)), "data/nodes");
}

}  // namespace

Result<classify::Nodes> resolve_nodes(Call& call, std::vector<std::string> ids) {
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
  if (ids.size() > max_ids_per_request)
    return classify::bad_request(fmt::format("it names more than {} ids", max_ids_per_request));
  store::Store& cache = *call.state.cache;
  const store::Time now = call.enforcer.now();
  classify::Nodes nodes;
  std::erase_if(ids, [&](const std::string& id) {
    const std::string known = cache.get(node_table, id, now).value_or("");
    return !known.empty() && nodes.emplace(id, node_from(enforce::parse_or_null(known))).second;
  });
  for (std::span<const std::string> rest = ids; !rest.empty();) {
    const std::span batch = rest.first(std::min<std::size_t>(rest.size(), github::max_page_size));
    rest = rest.subspan(batch.size());
    const Json found = TRY(fetch_nodes(call, batch));
    // GitHub may spell an id differently in its reply, so only the position identifies it.
    for (std::size_t index = 0;
         found.is_array() && found.size() == batch.size() && index < batch.size(); ++index) {
      if (!found[index].is_object()) continue;
      const classify::Node& node = nodes[batch[index]] = node_from(found[index]);
      // A ref can be renamed, and a pull request can get another base.
      if (node.ref.empty())
        std::ignore =
            cache.put(node_table, {batch[index], to_text(found[index]), call.cache_expiry()}, now);
    }
  }
  return nodes;
}

Result<std::string> resolve_repository(Call& call, const std::string& id) {
  store::Store& cache = *call.state.cache;
  const store::Time now = call.enforcer.now();
  std::string name = cache.get(repository_table, id, now).value_or("");
  if (!name.empty()) return name;
  name = TRY(call.repo_fetcher.find(parse_integer(id).value_or(-1))).name;
  std::ignore = cache.put(repository_table, {id, name, call.cache_expiry()}, now);
  return name;
}

}  // namespace hubward::gateway
