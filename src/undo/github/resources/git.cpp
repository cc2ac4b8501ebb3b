// New branches, and the files of a commit. A branch only ever moves forwards.
#include <set>

#include "base/text.hpp"
#include "protocols/github/branches.hpp"
#include "protocols/github/remote_tree.hpp"
#include "undo/github/resources/helpers.hpp"

namespace hubward::undo::resources {
namespace {

using github::Branches;

/// A revert's message ends with this trailer and the reverted commit's id.
constexpr std::string_view revert_trailer = "\n\nReverted-with-hubward-undo: ";
constexpr int max_commits_walked = 200;

std::string describe_branch(const Json& address) {
  return fmt::format("the branch {} of {}", string_at(address, "branch"),
                     string_at(address, "repository"));
}

Result<Json> commit_at(const Json& address, std::string_view sha, const Api& api) {
  return api.get(repository_route(address) / "git" / "commits" / sha);
}

/// Returns "" if there is no such branch.
Result<std::string> head_at(const Json& address, const Api& api) {
  const Branches heads(api, repository_route(address));
  return TRY(heads.find(string_at(address, "branch"))).sha;
}

/// Returns whether the only commits between the address's commit and `head` are undone commits and
/// their reverts.
Result<bool> is_back_at_start(const Json& address, const std::string& head, const Api& api) {
  const std::string_view start = string_at(address, "commit");
  std::set<std::string> reverted;
  std::string tree;
  std::string sha = head;
  for (int walked = 0; walked < max_commits_walked; ++walked) {
    const Json commit = TRY(commit_at(address, sha, api));
    if (tree.empty()) tree = string_at(commit, "tree/sha");
    if (sha == start) return tree == string_at(commit, "tree/sha");
    const std::string_view message = string_at(commit, "message");
    const std::size_t trailer = message.rfind(revert_trailer);
    const Json& parents = member(commit, "parents");
    if (parents.size() != 1) return false;
    if (reverted.erase(sha) == 0) {
      if (trailer == std::string_view::npos) return false;
      reverted.emplace(trim(message.substr(trailer + revert_trailer.size())));
    }
    sha = string_at(parents.front(), "sha");
  }
  return false;
}

Result<Json> fetch_branch(const Json& address, const Api& api) {
  const std::string head = TRY(head_at(address, api));
  if (head.empty()) return Json();
  const std::string_view start = string_at(address, "commit");
  const bool is_unchanged = head == start || TRY(is_back_at_start(address, head, api));
  return Json{{"head", is_unchanged ? start : head}};
}

/// GitHub would close a pull request whose head or base is deleted.
Result<std::string> branch_in_use(const ResourceChange& change, const Api& api) {
  const Route route = repository_route(change.address);
  const std::string_view name = string_at(change.address, "branch");
  const Json repository = TRY(api.get(route));
  if (string_at(repository, "default_branch") == name) return "has become the default branch";
  const std::string head = fmt::format("{}:{}", string_at(repository, "owner/login"), name);
  const Route open = (route / "pulls").with("per_page", 1);
  for (const Route& query : {open.with("head", head), open.with("base", name)}) {
    const Json found = TRY(api.fetch(query)).body;
    if (found.empty()) continue;
    return fmt::format("has the open pull request #{}", number_at(found.front(), "number"));
  }
  return "";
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
    .restore_blocker = branch_in_use,
    .description = "delete {}"};

constexpr ResourceKind files{.name = "files",
                             .describe = describe_branch,
                             .fetch = fetch_files,
                             .state_of = [](const Json& found) { return member(found, "state"); },
                             .restore = revert_files,
                             .description = "revert the commit with a new one on {}",
                             .link_path = "html_url"};

}  // namespace hubward::undo::resources
