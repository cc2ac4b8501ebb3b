// A pull request's fields, its opening and its merge.
#include <algorithm>

#include "protocols/github/documents.hpp"
#include "undo/github/resources/helpers.hpp"

namespace hubward::undo::resources {
namespace {

constexpr std::string_view revert_mutation = R"(
mutation($id: ID!) { revertPullRequest(input: {pullRequestId: $id}) { revertPullRequest { url } } })";

bool is_merged(const Json& found) { return member(found, "merged_at").is_string(); }

Json pull_state(const Json& found) {
  Json state = {{"title", member(found, "title")},
                {"body", text_or_null(found, "body")},
                {"state", is_merged(found) ? "merged" : string_at(found, "state")},
                {"base", member(found, "base/ref")},
                {"maintainer_can_modify", member(found, "maintainer_can_modify")},
                {"draft", member(found, "draft") == true}};
  add_members(state, "reviewer", member(found, "requested_reviewers"), "login");
  add_members(state, "team", member(found, "requested_teams"), "slug");
  return state;
}

/// Returns the body of a request that names the state's reviewers, or null if it has none.
Json reviewers_in(const Json& state) {
  const std::vector<std::string> users = names_in(state, "reviewer");
  const std::vector<std::string> teams = names_in(state, "team");
  if (users.empty() && teams.empty()) return {};
  return {{"reviewers", users}, {"team_reviewers", teams}};
}

/// The base of a closed pull request cannot be changed, so it is reopened first and closed last.
Result<Json> restore_pull(const ResourceChange& change, const Json& found, const Api& api) {
  const Route route = pull_route(change.address);
  const std::string_view state = string_at(change.before, "state");
  if (state == "open") TRY(api.patch(route, {{"state", state}}));
  if (const Json edits =
          pick_strings(change.before, {"title", "body", "base", "maintainer_can_modify"});
      !edits.empty()) {
    TRY(api.patch(route, edits));
  }
  if (const Json& draft = member(change.before, "draft"); draft.is_boolean()) {
    TRY(github::set_draft(found, draft == true, api));
  }
  const Route requested = route / "requested_reviewers";
  if (const Json added = reviewers_in(change.after); !added.is_null())
    TRY(api.remove(requested, added));
  if (const Json removed = reviewers_in(change.before); !removed.is_null())
    TRY(api.post(requested, removed));
  if (state == "closed") TRY(api.patch(route, {{"state", state}}));
  return Json();
}

/// Adds our own member `is_reverted`, which says whether a revert is open or merged. GitHub does
/// not link the two pull requests, but the revert's branch has a predictable name.
Result<Json> fetch_with_revert(const Json& address, const Api& api) {
  Json found = TRY(api.get(pull_route(address)));
  if (!is_merged(found)) return found;
  const std::string name =
      fmt::format("revert-{}-{}", number_at(found, "number"), string_at(found, "head/ref"));
  const std::string head = fmt::format("{}:{}", string_at(found, "base/user/login"), name);
  const Json reverts = TRY(fetch_all(
      (repository_route(address) / "pulls").with("state", "all").with("head", head), api));
  found["is_reverted"] = std::ranges::any_of(reverts, [&](const Json& revert) {
    return string_at(revert, "head/ref") == name &&
           (is_merged(revert) || string_at(revert, "state") == "open");
  });
  return found;
}

bool is_still_merged(const Json& found) {
  return is_merged(found) && member(found, "is_reverted") != true;
}

}  // namespace

constexpr ResourceKind pull{
    .name = "pull-request",
    .describe = short_reference,
    .fetch = [](const Json& address, const Api& api) { return api.get(pull_route(address)); },
    .state_of = pull_state,
    .restore = restore_pull};

constexpr ResourceKind new_pull{
    .name = "new-pull-request",
    .describe = short_reference,
    .fetch = fetch_with_revert,
    .state_of =
        [](const Json& found) {
          if (is_still_merged(found)) return Json{{"state", "merged"}};
          return string_at(found, "state") == "closed" ? Json() : Json{{"state", "open"}};
        },
    .restore =
        [](const ResourceChange& change, const Json& /*found*/, const Api& api) {
          return api.patch(pull_route(change.address), {{"state", "closed"}});
        },
    .description = "close the pull request {}"};

constexpr ResourceKind merge{
    .name = "merge",
    .describe = short_reference,
    .fetch = fetch_with_revert,
    .state_of = [](const Json& found) { return Json{{"merged", is_still_merged(found)}}; },
    .restore =
        [](const ResourceChange& /*change*/, const Json& found, const Api& api) {
          return api.graphql({revert_mutation, {{"id", string_at(found, "node_id")}}});
        },
    .description = "open a pull request that reverts {}",
    .link_path = "revertPullRequest/revertPullRequest/url"};

}  // namespace hubward::undo::resources
