#include "undo/github/resources/git_helpers.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace hubward::undo::resources {
namespace {

constexpr int max_commits_walked = 200;

/// Returns "" if the commit's message lacks the trailer.
std::string id_after(std::string_view trailer, const Json& commit) {
  const std::string_view message = string_at(commit, "message");
  const std::size_t at = message.rfind(trailer);
  return at == std::string_view::npos ? "" : std::string(trim(message.substr(at + trailer.size())));
}

}  // namespace

Result<Json> commit_at(const Json& address, std::string_view sha, const Api& api) {
  return api.get(repository_route(address) / "git" / "commits" / sha);
}

Result<std::string> tip_of(const Json& address, std::string_view name, const Api& api) {
  consume_prefix(name, "refs/");
  const Result<Json> found = api.get((repository_route(address) / "git" / "ref").append_path(name));
  if (found) return std::string(string_at(*found, "object/sha"));
  // An empty repository answers with 409.
  if (found.error().status == 404 || found.error().status == 409) return "";
  return fail(found.error());
}

Result<std::string> without_undone(const Json& address, const std::string& head,
                                   std::initializer_list<std::string_view> commits,
                                   const Api& api) {
  const auto is_wanted = [&](std::string_view sha) { return std::ranges::count(commits, sha) > 0; };
  if (is_wanted(head)) return head;
  std::set<std::string> reverted;
  std::string tree;
  std::string sha = head;
  for (int walked = 0; walked < max_commits_walked; ++walked) {
    const Result<Json> commit = commit_at(address, sha, api);
    // Anybody can write a trailer, so it may name no commit.
    if (!commit && commit.error().kind == ErrorKind::not_found) return head;
    if (!commit) return fail(commit.error());
    if (tree.empty()) tree = string_at(*commit, "tree/sha");
    if (is_wanted(sha)) return tree == string_at(*commit, "tree/sha") ? sha : head;
    if (std::string restored = id_after(restore_trailer, *commit); !restored.empty()) {
      sha = std::move(restored);
      continue;
    }
    const Json& parents = member(*commit, "parents");
    if (parents.size() != 1) return head;
    if (reverted.erase(sha) == 0) {
      std::string id = id_after(revert_trailer, *commit);
      if (id.empty()) return head;
      reverted.insert(std::move(id));
    }
    sha = string_at(parents.front(), "sha");
  }
  return head;
}

/// GitHub would close a pull request whose head or base is deleted.
Result<std::string> branch_in_use(const Json& address, std::string_view name, const Api& api) {
  const Route route = repository_route(address);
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

}  // namespace hubward::undo::resources
