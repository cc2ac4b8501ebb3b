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

bool may_be_commit_id(std::string_view revision) {
  constexpr std::size_t min_length = 4;
  // `git describe` spells one as `v1.0-3-g1a2b3c4`.
  if (contains(revision, "-g")) revision.remove_prefix(revision.rfind("-g") + 2);
  return revision.size() >= min_length &&
         revision.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

github::Route route_of(std::string_view name) {
  return (github::Route() / "repos").append_path(name);
}

}  // namespace

bool Lockdown::is_private(std::string_view source) {
  if (!enforce::is_repository_name(source)) return source.starts_with('/');
  const Result<enforce::RepoInfo> found = repo_fetcher_.find(source);
  return found && found->visibility != policy::Visibility::public_;
}

bool Lockdown::trusts_source(std::string_view source) {
  const bool is_account = !source.empty() && !contains(source, '/');
  const auto matches = [&](std::string_view pattern) {
    return policy::matches_repository(is_account ? take_until(pattern, '/') : pattern, source);
  };
  if (std::ranges::any_of(trusted_repos_, matches) || is_private(source)) return true;
  if (is_account) return repo_fetcher_.user_belongs_to(std::string(source));
  const Result<enforce::RepoInfo> found = repo_fetcher_.find(source);
  return found && (found->can_push || repo_fetcher_.is_in_installation(found->name));
}

bool Lockdown::trusts_author(std::string_view author, std::string_view source) {
  std::pair key(std::string{author}, std::string{source});
  std::unique_lock lock(mutex_);
  if (const auto cached = cache_.find(key); cached != cache_.end()) return cached->second;
  lock.unlock();
  const bool is_trusted = check_author(key.first, key.second);
  lock.lock();
  return cache_.emplace(std::move(key), is_trusted).first->second;
}

/// Not even the user's own text counts in an outsider's repository. Its owner can edit that text,
/// and put any name on a commit.
bool Lockdown::check_author(const std::string& author, const std::string& source) {
  if (is_private(source)) return true;
  if (author.empty()) return false;
  if (contains(author, '/')) return trusts_source(author);
  return trusts_source(source) &&
         (is_github_bot(author) ||
          equal_ignoring_case(author, source.substr(0, source.find('/'))) ||
          equal_ignoring_case(author, repo_fetcher_.api().viewer()) ||
          repo_fetcher_.may_push(source, author));
}

/// An insider can open a pull request from a branch that an outsider can still push to.
bool Lockdown::trusts_pull(const Json& pull, const std::string& source) {
  const std::string_view head_repo = string_at(pull, "head/repo/full_name");
  return trusts_author(string_at(pull, "user/login"), source) &&
         (trusts_source(head_repo) || trusts_author(string_at(pull, "head/user/login"), source));
}

bool Lockdown::trusts_revision(std::string_view revision, const std::string& source) {
  if (is_private(source)) return true;
  revision = revision.substr(0, revision.find_first_of("~^"));
  std::string_view pull = revision;
  consume_prefix(pull, "refs/");
  if (consume_prefix(pull, "pull/")) {
    const Result<Json> found =
        repo_fetcher_.api().get(route_of(source) / "pulls" / take_until(pull, '/'));
    return found && trusts_pull(*found, source);
  }
  if (!may_be_commit_id(revision)) return true;
  const Result<enforce::RepoInfo> found = repo_fetcher_.find(source);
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
  const Result<github::FetchedPage> pulls = api.fetch(route / "commits" / id / "pulls");
  return pulls && std::ranges::any_of(pulls->body, [&](const Json& pull) {
           return trusts_pull(pull, repository.name);
         });
}

}  // namespace hubward::api
