#include "gate/escort.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "gate/confinement.hpp"

namespace hubward::gate {

Result<> Escort::check(github::Visit& visit) {
  if (!visit.search.empty()) return check_search(visit);
  if (visit.repository_id != 0) {
    const Result<enforce::Repository> found = surveyor_.find(visit.repository_id);
    if (!found && (reach_.is_limited() || visit.writes)) return fail(found.error());
    visit.place = found ? found->name : fmt::format("repositories/id/{}", visit.repository_id);
    // Its name is not the caller's to know.
    if (!enforce::is_in_reach_now(visit.place, reach_, surveyor_.look_up())) {
      return trespass("GitHub leads on to a repository that is out of reach");
    }
  }
  if (visit.place.empty()) return {};
  TRY(check_reach(visit.place));
  if (visit.writes && enforce::is_repository_name(visit.place)) TRY(check_write(visit.place));
  const std::scoped_lock lock(mutex_);
  visited_.insert(visit.place);
  return {};
}

Result<> Escort::check_reach(std::string_view place) {
  if (!reach_.covers(place)) return trespass(fmt::format("{} is out of reach", abridged(place)));
  if (!enforce::is_repository_name(place)) return {};
  // Even with no limit, so that a redirect to its id is understood.
  const Result<enforce::Repository> found = surveyor_.find(place);
  if (!found && found.error().interrupted()) return fail(found.error());
  if (!reach_.is_limited()) return {};
  if (!found && found.error().fault != Fault::not_found) return fail(found.error());
  TRY(check_denied_names());
  if (enforce::is_in_reach(place, reach_, surveyor_.look_up())) return {};
  return trespass(fmt::format("{} is, by another name, a repository that is out of reach", place));
}

void Escort::allow_writes(const policy::Actions& admitted) {
  for (const policy::Action& action : admitted) {
    if (policy::writes(action) && action.effect != policy::Effect::work_in) {
      writable_.push_back(action.repository);
    }
  }
}

Result<> Escort::check_write(const std::string& place) {
  const auto leads_there = [&](const std::string& admitted) {
    if (equal_ignoring_case(admitted, place)) return true;
    const Result<enforce::Repository> found = surveyor_.find(admitted);
    return found && equal_ignoring_case(found->name, place);
  };
  if (std::ranges::any_of(writable_, leads_there)) return {};
  return fail(Fault::refused,
              "the write is headed for another repository than the one that was judged",
              "What it names may have moved. Read it again, and use its new address.");
}

/// A denied repository may have been renamed, and only GitHub can tell what it is called now.
Result<> Escort::check_denied_names() {
  for (const std::string& pattern : reach_.denied) {
    if (!policy::is_plain_name(pattern)) continue;
    const Result<enforce::Repository> found = surveyor_.find(pattern);
    if (!found && (found.error().fault == Fault::failed || found.error().interrupted())) {
      return fail(found.error());
    }
  }
  return {};
}

/// The hits are sifted afterwards, wherever the search has looked.
Result<> Escort::check_search(github::Visit& visit) {
  has_searched_ = true;
  const Search search(visit.search);
  if (reach_.is_limited()) {
    TRY(check_denied_names());
    for (const std::string& scope : search.scopes) {
      if (scope != "@me") TRY(check_reach(scope));
    }
    const Confinement confinement = confine(search, visit.is_advanced, reach_, surveyor_);
    visit.search += confinement.qualifiers;
    if (!confinement.is_tight) may_have_counted_too_much_ = true;
  }
  // That there is no hit tells of a repository too.
  const std::scoped_lock lock(mutex_);
  std::ranges::copy_if(search.scopes, std::inserter(visited_, visited_.end()),
                       enforce::is_repository_name);
  return {};
}

Failure Escort::trespass(std::string cause) {
  has_stopped_a_trespass_ = true;
  return fail(
      Fault::refused, std::move(cause),
      "The user has limited hubward with --allow-repos or --deny-repos. Tell them if you need it.");
}

}  // namespace hubward::gate
