#include "tools/output/lockdown.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace hubward::api {
namespace {

/// These bots act only where a maintainer has set them up. GraphQL leaves out the `[bot]`.
constexpr auto github_bots = std::to_array<std::string_view>(
    {"copilot", "copilot-swe-agent", "copilot-pull-request-reviewer", "github-actions"});

bool is_github_bot(std::string_view login) {
  consume_suffix(login, "[bot]");
  return std::ranges::count(github_bots, lowered(login)) > 0;
}

bool may_be_a_commit_id(std::string_view revision) {
  constexpr std::size_t shortest = 4;
  // `git describe` spells one as `v1.0-3-g1a2b3c4`.
  if (contains(revision, "-g")) revision.remove_prefix(revision.rfind("-g") + 2);
  return revision.size() >= shortest &&
         revision.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

github::Route route_of(std::string_view name) { return (github::Route() / "repos").along(name); }

}  // namespace

bool Lockdown::is_closed(std::string_view place) {
  if (!enforce::is_repository_name(place)) return place.starts_with('/');
  const Result<enforce::RepoInfo> found = repo_fetcher_.find(place);
  return found && found->visibility != policy::Visibility::everyone;
}

bool Lockdown::is_ours(std::string_view place) {
  const bool is_account = !place.empty() && !contains(place, '/');
  const auto names_it = [&](std::string_view pattern) {
    return policy::names_repository(is_account ? take_until(pattern, '/') : pattern, place);
  };
  if (std::ranges::any_of(vouched_, names_it) || is_closed(place)) return true;
  if (is_account) return repo_fetcher_.belongs_to(std::string(place));
  const Result<enforce::RepoInfo> found = repo_fetcher_.find(place);
  return found && found->can_push;
}

bool Lockdown::trusts(std::string_view author, std::string_view place) {
  std::pair key(std::string{author}, std::string{place});
  std::unique_lock lock(mutex_);
  if (const auto known = judged_.find(key); known != judged_.end()) return known->second;
  lock.unlock();
  const bool is_trusted = judge(key.first, key.second);
  lock.lock();
  return judged_.emplace(std::move(key), is_trusted).first->second;
}

/// Not even the user's own text counts in an outsider's repository. Its owner can edit that text,
/// and put any name on a commit.
bool Lockdown::judge(const std::string& author, const std::string& place) {
  if (is_closed(place)) return true;
  if (author.empty()) return false;
  if (contains(author, '/')) return is_ours(author);
  return is_ours(place) &&
         (is_github_bot(author) || equal_ignoring_case(author, place.substr(0, place.find('/'))) ||
          equal_ignoring_case(author, repo_fetcher_.api().viewer()) ||
          repo_fetcher_.may_push(place, author));
}

/// An insider can open a pull request from a branch that an outsider can still push to.
bool Lockdown::trusts_pull(const Json& pull, const std::string& place) {
  const std::string_view home = string_at(pull, "head/repo/full_name");
  return trusts(string_at(pull, "user/login"), place) &&
         (is_ours(home) || trusts(string_at(pull, "head/user/login"), place));
}

bool Lockdown::trusts_revision(std::string_view revision, const std::string& place) {
  if (is_closed(place)) return true;
  revision = revision.substr(0, revision.find_first_of("~^"));
  std::string_view pull = revision;
  consume_prefix(pull, "refs/");
  if (consume_prefix(pull, "pull/")) {
    const Result<Json> found =
        repo_fetcher_.api().get(route_of(place) / "pulls" / take_until(pull, '/'));
    return found && trusts_pull(*found, place);
  }
  if (!may_be_a_commit_id(revision)) return true;
  const Result<enforce::RepoInfo> found = repo_fetcher_.find(place);
  return found && trusts_commit(revision, *found);
}

/// A commit's author proves nothing, since whoever makes the commit chooses that name.
bool Lockdown::trusts_commit(std::string_view id, const enforce::RepoInfo& repository) {
  const github::Api& api = repo_fetcher_.api();
  const github::Route route = route_of(repository.name);
  const Result<Json> compared =
      api.get((route / "compare" / (repository.default_branch + "..." + std::string(id)))
                  .with("per_page", 1));
  if (compared && integer_at(*compared, "ahead_by") == 0) return true;
  if (const auto heads = api.fetch(route / "commits" / id / "branches-where-head");
      heads && !heads->body.empty()) {
    return true;
  }
  const Result<github::Fetched> pulls = api.fetch(route / "commits" / id / "pulls");
  return pulls && std::ranges::any_of(pulls->body, [&](const Json& pull) {
           return trusts_pull(pull, repository.name);
         });
}

}  // namespace hubward::api
