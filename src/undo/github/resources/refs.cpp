// Where a ref points. Each restore names the tip that it expects, so it cannot overwrite a push
// that arrives meanwhile. The default branch only ever moves forwards.
#include "protocols/git/refs.hpp"

#include "base/text.hpp"
#include "undo/github/resources/git_helpers.hpp"

namespace hubward::undo::resources {
namespace {

constexpr std::string_view update_refs_mutation = R"(
mutation($id: ID!, $update: RefUpdate!) {
  updateRefs(input: {repositoryId: $id, refUpdates: [$update]}) { clientMutationId }
})";

/// In `updateRefs`, this id stands for a ref that does not exist.
constexpr std::string_view no_object = "0000000000000000000000000000000000000000";
constexpr std::size_t shown_id_length = 10;

/// Returns the ref's name after `prefix`, or "" if it has another prefix.
std::string_view name_below(std::string_view prefix, const Json& address) {
  std::string_view name = string_at(address, "ref");
  return consume_prefix(name, prefix) ? name : "";
}

std::string describe_ref(const Json& address) {
  const std::string_view repository = string_at(address, "repository");
  if (const std::string_view name = name_below(git::branch_prefix, address); !name.empty())
    return fmt::format("the branch {} of {}", name, repository);
  if (const std::string_view name = name_below(git::tag_prefix, address); !name.empty())
    return fmt::format("the tag {} of {}", name, repository);
  return fmt::format("the ref {} of {}", string_at(address, "ref"), repository);
}

Json tip_state(std::string_view tip) { return tip.empty() ? Json() : Json{{"tip", tip}}; }

/// The member `head` is the real tip, and `tip` is what it amounts to after other undos.
Result<Json> fetch_ref(const Json& address, const Api& api) {
  const std::string head = TRY(tip_of(address, string_at(address, "ref"), api));
  if (head.empty()) return Json();
  Json found = {{"head", head}, {"tip", head}};
  if (const std::string_view name = name_below(git::branch_prefix, address); !name.empty()) {
    const Json repository = TRY(api.get(repository_route(address)));
    found["is_default"] = string_at(repository, "default_branch") == name;
    found["tip"] = TRY(
        without_undone(address, head, {string_at(address, "from"), string_at(address, "to")}, api));
  }
  return found;
}

bool needs_revert(const ResourceChange& change, const Json& found) {
  return !change.is_create_or_delete() && member(found, "is_default") == true;
}

std::string describe_ref_restore(const ResourceChange& change, const Json& found) {
  const std::string name = describe_ref(change.address);
  const std::string_view earlier = string_at(change.before, "tip").substr(0, shown_id_length);
  if (change.before.is_null()) return "delete " + name;
  if (change.after.is_null()) return fmt::format("bring back {} at {}", name, earlier);
  return needs_revert(change, found)
             ? fmt::format("add a commit to {} that restores the files of {}", name, earlier)
             : fmt::format("move {} back to {}", name, earlier);
}

Result<bool> is_ancestor(const Json& address, std::string_view sha, std::string_view head,
                         const Api& api) {
  const Result<Json> compared =
      api.get((repository_route(address) / "compare" / fmt::format("{}...{}", sha, head))
                  .with("per_page", 1));
  if (compared) return integer_at(*compared, "behind_by") == 0;
  // GitHub answers with 404 for two histories that share nothing.
  if (compared.error().status == 404) return false;
  return fail(compared.error());
}

/// After a rewrite, `earlier` is a second parent, so that the dropped commits come back too.
Result<Json> commit_restoring(const Json& address, std::string_view earlier, std::string_view head,
                              const Api& api) {
  const Json original = TRY(commit_at(address, earlier, api));
  Json parents = Json::array({head});
  if (!TRY(is_ancestor(address, earlier, head, api))) parents.push_back(earlier);
  return api.post(repository_route(address) / "git" / "commits",
                  {{"message", fmt::format("Revert to {}{}{}", earlier.substr(0, shown_id_length),
                                           restore_trailer, earlier)},
                   {"tree", string_at(original, "tree/sha")},
                   {"parents", std::move(parents)}});
}

Result<Json> move_ref(const Json& address, std::string_view from, std::string_view to, bool forces,
                      const Api& api) {
  const Json repository = TRY(api.get(repository_route(address)));
  const Json update = {{"name", string_at(address, "ref")},
                       {"beforeOid", from.empty() ? no_object : from},
                       {"afterOid", to.empty() ? no_object : to},
                       {"force", forces}};
  return api.graphql(
      {update_refs_mutation, {{"id", string_at(repository, "node_id")}, {"update", update}}});
}

Result<Json> restore_ref(const ResourceChange& change, const Json& found, const Api& api) {
  const std::string_view head = string_at(found, "head");
  const std::string_view earlier = string_at(change.before, "tip");
  if (!needs_revert(change, found)) return move_ref(change.address, head, earlier, true, api);
  Json commit = TRY(commit_restoring(change.address, earlier, head, api));
  TRY(move_ref(change.address, head, string_at(commit, "sha"), false, api));
  return commit;
}

/// GitHub would turn a release whose tag is deleted into a draft.
Result<std::string> tag_in_use(const Json& address, std::string_view name, const Api& api) {
  const Result<Json> release = api.get(repository_route(address) / "releases" / "tags" / name);
  if (release) return "has a release";
  if (release.error().status == 404) return "";
  return fail(release.error());
}

Result<std::string> ref_in_use(const ResourceChange& change, const Api& api) {
  if (!change.before.is_null()) return "";
  const Json& address = change.address;
  if (const std::string_view name = name_below(git::branch_prefix, address); !name.empty())
    return branch_in_use(address, name, api);
  if (const std::string_view name = name_below(git::tag_prefix, address); !name.empty())
    return tag_in_use(address, name, api);
  return "";
}

}  // namespace

ResourceChange ref_change(std::string_view repository, std::string_view name, std::string_view from,
                          std::string_view to) {
  return {.address = {{"repository", repository}, {"ref", name}, {"from", from}, {"to", to}},
          .before = tip_state(from),
          .after = tip_state(to)};
}

constexpr ResourceKind ref{
    .name = "ref",
    .describe = describe_ref,
    .fetch = fetch_ref,
    .state_of = [](const Json& found) { return tip_state(string_at(found, "tip")); },
    .restore = restore_ref,
    .restore_blocker = ref_in_use,
    .describe_restore = describe_ref_restore,
    .link_path = "html_url",
    .range_of =
        [](const ResourceChange& change) {
          const std::string_view from = string_at(change.address, "from");
          return range_between(from.empty() ? "HEAD" : from, string_at(change.address, "to"));
        },
    .range_since =
        [](const ResourceChange& change, const Json& found) {
          return range_between(string_at(change.address, "to"), string_at(found, "head"));
        }};

}  // namespace hubward::undo::resources
