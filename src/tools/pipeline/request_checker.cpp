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
Effect effect_on_the_wire(Effect effect) {
  return effect == Effect::delete_files ? Effect::write_files : effect;
}

/// The first two only name the method, and the enforcer derives the last from a commit's paths.
bool needs_declaration(Effect effect) {
  return !classify::is_harmless(effect) && effect != Effect::rest_delete &&
         effect != Effect::graphql_delete && effect != Effect::write_workflow;
}

}  // namespace

Result<> RequestChecker::check(github::HttpRequest& request) {
  const classify::Route route = classify::parse_route(request.url.path).front();
  if (route.match("/search/**") && !route.match("/search/users")) {
    return check_search(request.url.query);
  }
  const bool is_graphql = route.match("/graphql").has_value();
  TRY(visit(TRY(place_of(route, request.writes())), request.writes()));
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

Result<std::string> RequestChecker::place_of(const classify::Route& route, bool writes) {
  if (route.repository_id.empty()) {
    const bool has_place = route.match("repo|org/**") || route.match("users/projectsV2/**");
    if (has_place && route.target.empty()) {
      return fail(ErrorKind::usage, "that is not a valid repository or account name");
    }
    return has_place ? route.target : "";
  }
  const std::int64_t id = parse_integer(route.repository_id).value_or(-1);
  const Result<enforce::RepoInfo> found = repo_fetcher_.find(id);
  if (!found && (reach_.is_limited() || writes)) return fail(found.error());
  std::string place = found ? found->name : fmt::format("repositories/id/{}", id);
  // The error must not reveal a blocked repository's name.
  if (enforce::is_in_reach_now(place, reach_, repo_fetcher_.look_up())) return place;
  return trespass("GitHub redirects to a repository that is blocked by repos.allow or repos.deny");
}

Result<> RequestChecker::visit(const std::string& place, bool writes) {
  if (place.empty()) return {};
  TRY(check_reach(place));
  if (writes && enforce::is_repository_name(place)) TRY(check_write(place));
  const std::scoped_lock lock(mutex_);
  visited_.insert(place);
  return {};
}

Result<> RequestChecker::check_declared(const policy::Action& action) const {
  const auto covers = [&](const policy::Action& admitted) {
    return effect_on_the_wire(admitted.effect) == effect_on_the_wire(action.effect) &&
           (action.ref.empty() || action.ref == admitted.ref);
  };
  if (!needs_declaration(action.effect) || std::ranges::any_of(admitted_, covers)) return {};
  return fail(
      ErrorKind::refused,
      fmt::format("the request has the effect {}, which was not authorized, so it was not sent",
                  policy::name_of(action.effect)),
      "This is a bug in hubward; please report it.");
}

Result<> RequestChecker::check_reach(std::string_view place) {
  if (!reach_.covers(place))
    return trespass(fmt::format("{} is blocked by repos.allow or repos.deny", abridged(place)));
  if (!enforce::is_repository_name(place)) return {};
  // The look-up happens even without a filter, so that a redirect to the id is recognised.
  const Result<enforce::RepoInfo> found = repo_fetcher_.find(place);
  if (!found && found.error().interrupted()) return fail(found.error());
  if (!reach_.is_limited()) return {};
  if (!found && found.error().fault != ErrorKind::not_found) return fail(found.error());
  TRY(check_denied_names());
  if (enforce::is_in_reach(place, reach_, repo_fetcher_.look_up())) return {};
  return trespass(
      fmt::format("{} is, under another name, blocked by repos.allow or repos.deny", place));
}

void RequestChecker::allow_writes(const policy::Actions& admitted) {
  for (const policy::Action& action : admitted) {
    if (policy::writes(action) && action.effect != policy::Effect::work_in) {
      admitted_.push_back(action);
    }
  }
}

Result<> RequestChecker::check_write(const std::string& place) {
  const auto leads_there = [&](const policy::Action& admitted) {
    if (equal_ignoring_case(admitted.repository, place)) return true;
    const Result<enforce::RepoInfo> found = repo_fetcher_.find(admitted.repository);
    return found && equal_ignoring_case(found->name, place);
  };
  if (std::ranges::any_of(admitted_, leads_there)) return {};
  return fail(ErrorKind::refused,
              "the write would go to a different repository from the one that was authorized",
              "Its target may have moved. Read it again, and use its new address.");
}

/// A denied repository may have been renamed, and only GitHub can tell what it is called now.
Result<> RequestChecker::check_denied_names() {
  for (const std::string& pattern : reach_.denied) {
    if (!policy::is_plain_name(pattern)) continue;
    const Result<enforce::RepoInfo> found = repo_fetcher_.find(pattern);
    if (!found && (found.error().fault == ErrorKind::failed || found.error().interrupted())) {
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
  const Search search(decoded);
  if (reach_.is_limited()) {
    TRY(check_denied_names());
    for (const std::string& scope : search.scopes) {
      if (scope != "@me") TRY(check_reach(scope));
    }
    const SearchRestriction restriction = confine(search, is_advanced, reach_, repo_fetcher_);
    query.insert(static_cast<std::size_t>(terms.data() - query.data()) + terms.size(),
                 percent_encoded(restriction.qualifiers));
    if (!restriction.is_tight) may_have_counted_too_much_ = true;
  }
  // Even an empty result reveals something about a repository.
  const std::scoped_lock lock(mutex_);
  std::ranges::copy_if(search.scopes, std::inserter(visited_, visited_.end()),
                       enforce::is_repository_name);
  return {};
}

Failure RequestChecker::trespass(std::string cause) {
  has_stopped_a_trespass_ = true;
  return fail(
      ErrorKind::refused, std::move(cause),
      "The user chose these limits (--allow-repos, --deny-repos). Tell them if you need access.");
}

}  // namespace hubward::api
