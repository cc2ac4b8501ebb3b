// Labels, stars, subscriptions and gists.
#include "undo/github/resources/helpers.hpp"

namespace hubward::undo::resources {
namespace {

constexpr std::string_view label_use_query = R"(
query($owner: String!, $repo: String!, $name: String!) {
  repository(owner: $owner, name: $repo) {
    label(name: $name) { issues { totalCount } pullRequests { totalCount } }
  }
})";

Result<Json> fetch_label(const Json& address, const Api& api) {
  const Route labels = repository_route(address) / "labels";
  Result<Json> found = api.get(labels / string_at(address, "name"));
  if (found || found.error().status != 404 || !address.contains("former_name")) return found;
  return api.get(labels / string_at(address, "former_name"));
}

Result<Json> restore_label(const ResourceChange& change, const Json& found, const Api& api) {
  const Route labels = repository_route(change.address) / "labels";
  if (change.after.is_null()) {
    return api.post(labels, pick_strings(change.before, {"name", "color", "description"}));
  }
  const Route route = labels / string_at(found, "name");
  if (change.before.is_null()) return api.remove(route);
  Json request = pick_strings(change.before, {"color", "description"});
  if (change.before.contains("name")) request["new_name"] = member(change.before, "name");
  return api.patch(route, request);
}

Result<std::string> label_in_use(const ResourceChange& change, const Api& api) {
  if (!change.before.is_null()) return "";
  const Json data =
      TRY(api.graphql({label_use_query,
                       variables_for(change.address, {{"name", member(change.address, "name")}})}));
  const Json& uses = member(data, "repository/label");
  const bool is_used =
      number_at(uses, "issues/totalCount") + number_at(uses, "pullRequests/totalCount") > 0;
  return is_used ? "has been put on issues or pull requests" : "";
}

Route star_route(const Json& address) {
  return (Route() / "user" / "starred").append_path(string_at(address, "repository"));
}

/// GitHub answers with its status alone.
Result<Json> fetch_star(const Json& address, const Api& api) {
  TRY(api.stream(star_route(address), "application/vnd.github+json",
                 [](std::string_view /*piece*/) { return false; }));
  return Json::object();
}

Route subscription_route(const Json& address) {
  const std::string_view id = string_at(address, "thread");
  return (id.empty() ? repository_route(address) : Route() / "notifications" / "threads" / id) /
         "subscription";
}

Json subscription_state(const Json& found) {
  if (member(found, "ignored") == true) return {{"setting", "ignore"}};
  return member(found, "subscribed") == true ? Json{{"setting", "watch"}} : Json();
}

Result<Json> restore_subscription(const ResourceChange& change, const Json& /*found*/,
                                  const Api& api) {
  const Route route = subscription_route(change.address);
  if (change.before.is_null()) return api.remove(route);
  const bool ignores = string_at(change.before, "setting") == "ignore";
  Json request = {{"ignored", ignores}};
  if (!change.address.contains("thread")) request["subscribed"] = !ignores;
  return api.put(route, request);
}

Route gist_route(const Json& address) { return Route() / "gists" / string_at(address, "id"); }

Json gist_state(const Json& found) {
  Json state = {{"description", text_or_null(found, "description")},
                {"comment_count", member(found, "comments")}};
  for (const Json& file : member(found, "files")) {
    state[fmt::format("file {}", string_at(file, "filename"))] = member(file, "content");
  }
  return state;
}

Result<Json> restore_gist(const ResourceChange& change, const Json& /*found*/, const Api& api) {
  if (change.is_create_or_delete()) return api.remove(gist_route(change.address));
  Json request = pick_strings(change.before, {"description"});
  // A file that is given no content is deleted.
  for (const auto& [name, content] : members_in(change.before, "file")) {
    request["files"][name]["content"] = string_at(content, "");
  }
  return api.patch(gist_route(change.address), request);
}

}  // namespace

constexpr ResourceKind label{.name = "label",
                             .describe =
                                 [](const Json& address) {
                                   return fmt::format("the label {} of {}",
                                                      to_text(member(address, "name")),
                                                      short_reference(address));
                                 },
                             .fetch = fetch_label,
                             .state_of =
                                 [](const Json& found) {
                                   return Json{{"name", member(found, "name")},
                                               {"color", member(found, "color")},
                                               {"description", text_or_null(found, "description")}};
                                 },
                             .restore = restore_label,
                             .restore_blocker = label_in_use};

constexpr ResourceKind star{
    .name = "star",
    .describe = [](const Json& address) { return "the star on " + short_reference(address); },
    .fetch = fetch_star,
    .state_of = [](const Json& /*found*/) { return Json{{"star", true}}; },
    .restore =
        [](const ResourceChange& change, const Json& /*found*/, const Api& api) {
          const Route route = star_route(change.address);
          return change.before.is_null() ? api.remove(route) : api.put(route, Json());
        }};

constexpr ResourceKind subscription{
    .name = "subscription",
    .describe =
        [](const Json& address) {
          return fmt::format("the subscription to {}{}",
                             address.contains("thread") ? "a thread in " : "",
                             short_reference(address));
        },
    .fetch = [](const Json& address,
                const Api& api) { return api.get(subscription_route(address)); },
    .state_of = subscription_state,
    .restore = restore_subscription};

constexpr ResourceKind gist{
    .name = "gist",
    .describe =
        [](const Json& address) { return fmt::format("the gist {}", string_at(address, "id")); },
    .fetch = [](const Json& address, const Api& api) { return api.get(gist_route(address)); },
    .state_of = gist_state,
    .restore = restore_gist};

}  // namespace hubward::undo::resources
