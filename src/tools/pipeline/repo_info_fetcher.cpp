#include "tools/pipeline/repo_info_fetcher.hpp"

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "enforce/policy/names.hpp"

namespace hubward::api {
namespace {

using policy::Visibility;

github::Repository split_name(std::string_view name) {
  const std::string_view owner = take_until(name, '/');
  return {std::string(owner), std::string(name)};
}

Visibility visibility_in(const Json& repository) {
  if (string_at(repository, "visibility") == "internal") return Visibility::internal;
  return member(repository, "private") == false ? Visibility::public_ : Visibility::private_;
}

/// The owner of a private repository controls who can see a personal fork of it.
std::string_view access_owner_of(const Json& repository) {
  const bool is_personal = string_at(repository, "owner/type") == "User";
  return is_personal && member(repository, "private") == true
             ? string_at(repository, "parent/owner/login")
             : "";
}

/// Returns false for an error that may be transient.
bool is_definitive(const Result<Json>& reply) {
  return reply || reply.error().status == 403 || reply.error().status == 404;
}

}  // namespace

std::optional<enforce::RepoInfo> RepoInfoFetcher::get_cached(std::string_view name) const {
  std::optional<enforce::RepoInfo> cached = enforcer_.repo_info().get(name);
  const store::Time now = enforcer_.now();
  if (cached && (cached->fetched_at > now || now - cached->fetched_at >= ttl_)) cached.reset();
  return cached;
}

Result<enforce::RepoInfo> RepoInfoFetcher::fetch(const github::Route& route,
                                                 std::string_view name) const {
  const Json found = TRY(api_.get(route));
  enforce::RepoInfo repository{.name = std::string(string_at(found, "full_name")),
                               .visibility = visibility_in(found),
                               .id = integer_at(found, "id").value_or(0),
                               .access_owner = std::string(access_owner_of(found)),
                               .default_branch = std::string(string_at(found, "default_branch")),
                               .can_push = member(found, "permissions/push") == true};
  if (!enforce::is_repository_name(repository.name) || !member(found, "private").is_boolean()) {
    return fail(ErrorKind::failed, "GitHub's reply does not describe a repository",
                "Check that GITHUB_HOST names a GitHub server.");
  }
  enforcer_.repo_info().put(name.empty() ? repository.name : name, repository);
  return repository;
}

Result<enforce::RepoInfo> RepoInfoFetcher::find(std::string_view name) {
  if (!enforce::is_repository_name(name)) {
    return fail(ErrorKind::not_found, "it is not a GitHub repository");
  }
  std::unique_lock lock(mutex_);
  if (const auto earlier = found_.find(lowered(name)); earlier != found_.end()) {
    return earlier->second;
  }
  lock.unlock();
  const std::optional<enforce::RepoInfo> cached = get_cached(name);
  Result<enforce::RepoInfo> found =
      cached && cached->id != 0 ? *cached : fetch(github::Route::to(split_name(name)), name);
  lock.lock();
  if (found) found_.emplace(lowered(found->name), found);
  return found_.emplace(lowered(name), std::move(found)).first->second;
}

Result<enforce::RepoInfo> RepoInfoFetcher::find(std::int64_t id) {
  std::unique_lock lock(mutex_);
  for (const auto& [name, found] : found_) {
    if (found && found->id == id) return found;
  }
  lock.unlock();
  const enforce::RepoInfo found = TRY(fetch(github::Route() / "repositories" / id, {}));
  lock.lock();
  return found_.insert_or_assign(lowered(found.name), found).first->second;
}

void RepoInfoFetcher::drop_public(std::vector<std::string>& names) {
  constexpr std::size_t min_batch_size = 3;
  constexpr std::size_t max_batch_size = 100;
  std::vector<std::string> unknown;
  std::erase_if(names, [&](const std::string& name) {
    if (!enforce::is_repository_name(name)) return false;
    const std::optional<enforce::RepoInfo> cached = get_cached(name);
    if (!cached && unknown.size() < max_batch_size) unknown.push_back(name);
    return cached && cached->visibility == Visibility::public_;
  });

  if (unknown.size() >= min_batch_size) {
    std::string parameters;
    std::string fields;
    Json variables;
    for (std::size_t index = 0; index < unknown.size(); ++index) {
      const auto [owner, name] = split_name(unknown[index]);
      parameters += fmt::format(" $o{0}: String!, $n{0}: String!,", index);
      fields += fmt::format(
          " r{0}: repository(owner: $o{0}, name: $n{0}) {{ nameWithOwner isPrivate }}", index);
      variables[fmt::format("o{}", index)] = owner;
      variables[fmt::format("n{}", index)] = name;
    }
    const std::string document = fmt::format("query({}) {{{} }}", parameters, fields);
    for (const Json& found : api_.graphql({document, variables}).value_or(Json::object())) {
      if (member(found, "isPrivate") != false) continue;
      const std::string name(string_at(found, "nameWithOwner"));
      // A full entry is kept however old it is, since the hook relies on its default branch.
      if (const auto old = enforcer_.repo_info().get(name);
          !old || old->id == 0 || old->visibility != Visibility::public_) {
        enforcer_.repo_info().put(name, {name, Visibility::public_});
      }
      std::erase(names, name);
    }
  }
  for_each_in_parallel(names, [this](const std::string& name) { std::ignore = find(name); });
  std::erase_if(names, [this](const std::string& name) {
    const Result<enforce::RepoInfo> found = find(name);
    return found && found->visibility == Visibility::public_;
  });
}

bool RepoInfoFetcher::is_in_installation(const std::string& repository) {
  // No login has brackets around it.
  constexpr std::string_view installation = "[installation]";
  if (!api_.viewer().empty()) return false;
  const enforce::RepoInfoCache& cache = enforcer_.repo_info();
  if (const std::optional<bool> cached = cache.get_push_access(repository, installation))
    return *cached;
  const github::Route route =
      (github::Route() / "installation" / "repositories").with("per_page", github::max_page_size);
  const auto is_it = [&](const Json& each) { return string_at(each, "full_name") == repository; };
  bool is_installed = false;
  for (int page = 1; page <= github::max_pages && !is_installed; ++page) {
    const Result<github::FetchedPage> listed = api_.fetch(route.with("page", page));
    if (!listed) return false;
    is_installed = std::ranges::any_of(member(listed->body, "repositories"), is_it);
    if (!listed->has_next()) break;
  }
  cache.put_push_access(repository, installation, is_installed, expiry());
  return is_installed;
}

bool RepoInfoFetcher::may_push(const std::string& repository, const std::string& login) {
  if (const std::optional<bool> cached = enforcer_.repo_info().get_push_access(repository, login)) {
    return *cached;
  }
  const Result<Json> role =
      api_.get(github::Route::to(split_name(repository)) / "collaborators" / login / "permission");
  const std::string_view permission = role ? string_at(*role, "permission") : "";
  const bool can_push = permission == "admin" || permission == "write";
  if (is_definitive(role))
    enforcer_.repo_info().put_push_access(repository, login, can_push, expiry());
  return can_push;
}

bool RepoInfoFetcher::user_belongs_to(const std::string& account) {
  const std::string viewer = api_.viewer();
  if (viewer.empty()) return false;
  if (equal_ignoring_case(account, viewer)) return true;
  if (const std::optional<bool> cached = enforcer_.repo_info().get_push_access(account, viewer)) {
    return *cached;
  }
  const Result<Json> membership =
      api_.get(github::Route() / "user" / "memberships" / "orgs" / account);
  const bool is_member = membership && string_at(*membership, "state") == "active";
  if (is_definitive(membership))
    enforcer_.repo_info().put_push_access(account, viewer, is_member, expiry());
  return is_member;
}

store::Time RepoInfoFetcher::expiry() const {
  return enforcer_.now() + std::chrono::floor<std::chrono::seconds>(ttl_);
}

}  // namespace hubward::api
