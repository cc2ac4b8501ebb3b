// New branches, and the files of a commit. A branch only ever moves forwards.
#include "base/text.hpp"
#include "protocols/github/branches.hpp"
#include "protocols/github/remote_tree.hpp"
#include "undo/github/resources/git_helpers.hpp"

namespace hubward::undo::resources {
namespace {

using github::Branches;

std::string describe_branch(const Json& address) {
  return fmt::format("the branch {} of {}", string_at(address, "branch"),
                     string_at(address, "repository"));
}

/// Returns "" if there is no such branch.
Result<std::string> head_at(const Json& address, const Api& api) {
  const Branches heads(api, repository_route(address));
  return TRY(heads.find(string_at(address, "branch"))).sha;
}

Result<Json> fetch_branch(const Json& address, const Api& api) {
  const std::string head = TRY(head_at(address, api));
  if (head.empty()) return Json();
  return Json{{"head", TRY(without_undone(address, head, {string_at(address, "commit")}, api))}};
}

Result<Json> file_in(github::RemoteTree& tree, std::string_view path) {
  const Result<github::TreePath> location = tree.locate(path);
  const bool is_obstructed =
      location ? !location->link.empty()
               : location.error().kind == ErrorKind::refused && location.error().status == 0;
  if (is_obstructed) return Json("no file: something else is in its way");
  if (!location) return fail(location.error());
  const std::optional<github::TreeEntry>& entry = location->entry;
  return entry ? Json(file_state(entry->mode, entry->id)) : Json();
}

Result<Json> fetch_files(const Json& address, const Api& api) {
  const std::string head = TRY(head_at(address, api));
  if (head.empty()) return Json();
  const Json commit = TRY(commit_at(address, head, api));
  const std::string root(string_at(commit, "tree/sha"));
  std::vector<std::string_view> paths;
  for (const Json& path : member(address, "paths")) paths.push_back(string_at(path, ""));
  github::RemoteTree tree(api, repository_route(address), root);
  TRY(tree.prefetch(paths));
  Json state = Json::object();
  for (const std::string_view path : paths) {
    state[fmt::format("file {}", path)] = TRY(file_in(tree, path));
  }
  return Json{{"head", head}, {"tree", root}, {"state", std::move(state)}};
}

/// The earlier blobs are still on GitHub, so no content is uploaded.
Result<Json> revert_files(const ResourceChange& change, const Json& found, const Api& api) {
  const Route git = repository_route(change.address) / "git";
  Json entries = Json::array();
  for (const auto& [path, earlier] : members_in(change.before, "file")) {
    std::string_view blob = string_at(earlier, "");
    const std::string_view mode = blob.empty() ? github::file_modes::file : take_until(blob, ' ');
    entries.push_back({{"path", path},
                       {"mode", mode},
                       {"type", "blob"},
                       {"sha", blob.empty() ? Json() : Json(blob)}});
  }
  const std::string_view head = string_at(found, "head");
  const std::string_view reverted = string_at(change.address, "commit");
  const Json original = TRY(commit_at(change.address, reverted, api));
  std::string_view message = string_at(original, "message");
  const Json tree =
      TRY(api.post(git / "trees", {{"base_tree", string_at(found, "tree")}, {"tree", entries}}));
  Json commit = TRY(api.post(
      git / "commits",
      {{"message", fmt::format("Revert \"{}\"{}{}", take_line(message), revert_trailer, reverted)},
       {"tree", string_at(tree, "sha")},
       {"parents", Json::array({head})}}));
  // If the branch was rewound meanwhile, GitHub would accept the commit as a fast-forward.
  if (TRY(head_at(change.address, api)) != head) {
    return fail(ErrorKind::refused, describe_branch(change.address) + " moved during the undo");
  }
  const Branches heads(api, repository_route(change.address));
  TRY(heads.fast_forward(string_at(change.address, "branch"), string_at(commit, "sha")));
  return commit;
}

}  // namespace

/// Old repositories have other modes for regular files, which GitHub's API rejects.
std::string file_state(std::string_view mode, std::string_view blob) {
  using namespace github::file_modes;
  return fmt::format("{} {}", mode == executable || mode == symlink ? mode : file, blob);
}

constexpr ResourceKind branch{
    .name = "branch",
    .describe = describe_branch,
    .fetch = fetch_branch,
    .state_of = [](const Json& found) { return found; },
    .restore =
        [](const ResourceChange& change, const Json& /*found*/, const Api& api) {
          return api.remove((repository_route(change.address) / "git" / "refs" / "heads")
                                .append_path(string_at(change.address, "branch")));
        },
    .restore_blocker =
        [](const ResourceChange& change, const Api& api) {
          return branch_in_use(change.address, string_at(change.address, "branch"), api);
        },
    .description = "delete {}"};

constexpr ResourceKind files{.name = "files",
                             .describe = describe_branch,
                             .fetch = fetch_files,
                             .state_of = [](const Json& found) { return member(found, "state"); },
                             .restore = revert_files,
                             .description = "revert the commit with a new one on {}",
                             .link_path = "html_url",
                             .range_of =
                                 [](const ResourceChange& change) {
                                   return range_between(string_at(change.address, "parent"),
                                                        string_at(change.address, "commit"));
                                 },
                             .range_since =
                                 [](const ResourceChange& change, const Json& found) {
                                   return range_between(string_at(change.address, "commit"),
                                                        string_at(found, "head"));
                                 }};

}  // namespace hubward::undo::resources
