#include "tools/pipeline/request_checker.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "classify/github/operation.hpp"
#include "classify/github/request.hpp"
#include "enforce/policy/names.hpp"
#include "tools/pipeline/search_restriction.hpp"

namespace hubward::api {

namespace {

using policy::Effect;

/// A commit that deletes files is sent in the same way as any other.
Effect wire_effect(Effect effect) {
  return effect == Effect::delete_files ? Effect::write_files : effect;
}

/// The enforcer derives `write_workflow` from a commit's paths.
bool needs_declaration(Effect effect) {
  return !classify::is_harmless(effect) && !names_only_method(effect) &&
         effect != Effect::write_workflow;
}

}  // namespace

Result<> RequestChecker::check(github::HttpRequest& request) {
  const classify::Route route = classify::parse_route(request.url.path).front();
  if (route.match("/search/**") && !route.match("/search/users")) {
    return check_search(request.url.query);
  }
  const bool is_graphql = route.match("/graphql").has_value();
  TRY(visit(TRY(target_of(route, request.writes())), request.writes()));
  if (!is_graphql && !request.writes()) return {};

  for (const policy::Action& action :
       classify::classify_request({request.method, request.url.path, request.url.query,
                                   classify::parse_body(request.body)})) {
    TRY(check_declared(action));
    if (is_graphql && enforce::is_repository_name(action.repository)) {
      TRY(visit(action.repository, policy::writes(action)));
    }
  }
  return {};
}

Result<std::string> RequestChecker::target_of(const classify::Route& route, bool writes) {
  if (route.repository_id.empty()) {
    const bool has_target = route.match("repo|org/**") || route.match("users/projectsV2/**");
    if (has_target && route.target.empty()) {
      return fail(ErrorKind::usage, "that is not a valid repository or account name");
    }
    return has_target ? route.target : "";
  }
  const std::int64_t id = parse_integer(route.repository_id).value_or(-1);
  const Result<enforce::RepoInfo> found = repo_fetcher_.find(id);
  if (!found && (repo_filter_.is_limited() || writes)) return fail(found.error());
  std::string target = found ? found->name : fmt::format("repositories/id/{}", id);
  // The error must not reveal a blocked repository's name.
  if (enforce::is_allowed_current_name(target, repo_filter_, repo_fetcher_.look_up()))
    return target;
  return block("GitHub redirects to a repository that is blocked by repos.allow or repos.deny");
}

Result<> RequestChecker::visit(const std::string& target, bool writes) {
  if (target.empty()) return {};
  TRY(check_allowed(target));
  if (writes && enforce::is_repository_name(target)) TRY(check_write(target));
  const std::scoped_lock lock(mutex_);
  visited_.insert(target);
  return {};
}

Result<> RequestChecker::check_declared(const policy::Action& action) const {
  const auto covers = [&](const policy::Action& authorized) {
    return wire_effect(authorized.effect) == wire_effect(action.effect) &&
           (action.ref.empty() || action.ref == authorized.ref);
  };
  if (!needs_declaration(action.effect) || std::ranges::any_of(authorized_, covers)) return {};
  return fail(
      ErrorKind::refused,
      fmt::format("the request has the effect {}, which was not authorized, so it was not sent",
                  policy::name_of(action.effect)),
      "This is a bug in hubward; please report it.");
}

Result<> RequestChecker::check_allowed(std::string_view target) {
  if (!repo_filter_.allows(target))
    return block(fmt::format("{} is blocked by repos.allow or repos.deny", abridged(target)));
  if (!enforce::is_repository_name(target)) return {};
  // The look-up happens even without a filter, so that a redirect to the id is recognised.
  const Result<enforce::RepoInfo> found = repo_fetcher_.find(target);
  if (!found && found.error().interrupted()) return fail(found.error());
  if (!repo_filter_.is_limited()) return {};
  if (!found && found.error().kind != ErrorKind::not_found) return fail(found.error());
  TRY(check_denied_names());
  if (enforce::is_allowed_repo(target, repo_filter_, repo_fetcher_.look_up())) return {};
  return block(
      fmt::format("{} is, under another name, blocked by repos.allow or repos.deny", target));
}

void RequestChecker::allow_writes(const policy::Actions& authorized) {
  for (const policy::Action& action : authorized) {
    if (policy::writes(action) && action.effect != policy::Effect::work_in) {
      authorized_.push_back(action);
    }
  }
}

Result<> RequestChecker::check_write(const std::string& target) {
  const auto is_same_repo = [&](const policy::Action& authorized) {
    if (equal_ignoring_case(authorized.repository, target)) return true;
    const Result<enforce::RepoInfo> found = repo_fetcher_.find(authorized.repository);
    return found && equal_ignoring_case(found->name, target);
  };
  if (std::ranges::any_of(authorized_, is_same_repo)) return {};
  return fail(ErrorKind::refused,
              "the write would go to a different repository from the one that was authorized",
              "Its target may have moved. Read it again, and use its new address.");
}

/// A denied repository may have been renamed, and only GitHub can tell what it is called now.
Result<> RequestChecker::check_denied_names() {
  for (const std::string& pattern : repo_filter_.denied) {
    if (!policy::is_literal_pattern(pattern)) continue;
    const Result<enforce::RepoInfo> found = repo_fetcher_.find(pattern);
    if (!found && (found.error().kind == ErrorKind::failed || found.error().interrupted())) {
      return fail(found.error());
    }
  }
  return {};
}

/// `ResultFilter` filters the matches afterwards, wherever the search has looked.
Result<> RequestChecker::check_search(std::string& query) {
  std::string_view terms;
  bool is_advanced = false;
  for (const std::string_view parameter : split(query, '&')) {
    if (parameter.starts_with("q=")) terms = parameter.substr(2);
    is_advanced |= parameter == "advanced_search=true";
  }
  if (terms.empty()) return {};
  has_searched_ = true;
  const std::string decoded = percent_decoded(terms);
  const SearchQuery search(decoded);
  if (repo_filter_.is_limited()) {
    TRY(check_denied_names());
    for (const std::string& scope : search.scopes) {
      if (scope != "@me") TRY(check_allowed(scope));
    }
    const SearchRestriction restriction =
        restrict_search(search, is_advanced, repo_filter_, repo_fetcher_);
    query.insert(static_cast<std::size_t>(terms.data() - query.data()) + terms.size(),
                 percent_encoded(restriction.qualifiers));
    if (!restriction.is_complete) may_overcount_ = true;
  }
  // Even an empty result reveals something about a repository.
  const std::scoped_lock lock(mutex_);
  std::ranges::copy_if(search.scopes, std::inserter(visited_, visited_.end()),
                       enforce::is_repository_name);
  return {};
}

Failure RequestChecker::block(std::string cause) {
  has_blocked_ = true;
  return fail(
      ErrorKind::refused, std::move(cause),
      "The user chose these limits (--allow-repos, --deny-repos). Tell them if you need access.");
}

}  // namespace hubward::api
