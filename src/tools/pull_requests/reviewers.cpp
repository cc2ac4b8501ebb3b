#include "tools/pull_requests/reviewers.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::tools::pulls {
namespace {

bool is_team(std::string_view name) { return contains(name, '/'); }

std::string_view login_or_slug(std::string_view name) {
  if (is_team(name)) take_until(name, '/');
  return name;
}

bool is_requested(std::string_view name, const Json& pull) {
  // GitHub lists an app under a different name from the one in the request.
  if (name.ends_with("[bot]")) return true;
  const Json& requested = member(pull, is_team(name) ? "requested_teams" : "requested_reviewers");
  return std::ranges::any_of(requested, [name](const Json& entry) {
    return equal_ignoring_case(string_at(entry, is_team(name) ? "slug" : "login"),
                               login_or_slug(name));
  });
}

}  // namespace

api::Binding<Reviewers> reviewers() {
  return api::optional("reviewers", &Reviewers::reviewers, "Logins or org/team, to add",
                       {.format = StringFormat::phrase});
}

Result<> check_reviewers(std::span<const std::string> names, const RepoArgs& repository) {
  for (std::string_view name : names) {
    if (!is_team(name)) continue;
    const std::string_view organization = take_until(name, '/');
    if (equal_ignoring_case(organization, repository.owner) &&
        api::check_format(name, StringFormat::slug)) {
      continue;
    }
    return fail(ErrorKind::usage,
                fmt::format("{}/{} is not a team of {}, so it cannot review here",
                            abridged(organization), abridged(name), repository.owner),
                fmt::format("Name a team as {}/team-slug.", repository.owner));
  }
  return {};
}

Result<std::vector<std::string>> request_reviewers(std::span<const std::string> names,
                                                   const PullArgs& pull, const Json* current,
                                                   const api::Context& context) {
  std::vector<std::string> notes;
  if (names.empty()) return notes;
  Json request = Json::object();
  for (const std::string& name : names) {
    request[is_team(name) ? "team_reviewers" : "reviewers"].push_back(login_or_slug(name));
  }
  const Json response = TRY(context.write_recorder.record_edit(
      {undo::resources::pull, pull.address(), {"reviewer", "team"}, current},
      [&] { return context.github.post(pull.pull_route() / "requested_reviewers", request); }));

  std::vector<std::string> left_out;
  std::ranges::copy_if(names, std::back_inserter(left_out),
                       [&](const std::string& name) { return !is_requested(name, response); });
  if (!left_out.empty()) {
    notes.push_back(
        fmt::format("GitHub did not add these reviewers: {}. Check their names and their access.",
                    quoted_names(left_out)));
  }
  return notes;
}

}  // namespace hubward::tools::pulls
