#include "tools/tracker/issues.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::tools {
namespace {

Result<github::Repository> tracked_repository(const api::Context& context) {
  const api::DefaultRepo* default_repo = TRY(context.default_repo());
  if (default_repo->on_github) return *default_repo->on_github;
  return fail(ErrorKind::usage, "GITHUB_REPO is a local path, which has no issues",
              "Set it to owner/name to use the tracker tools.");
}

}  // namespace

Result<policy::Actions> tracker_action(const api::Context& context, policy::Effect effect) {
  const github::Repository repository = TRY(tracked_repository(context));
  return policy::Actions{{.effect = effect, .repository = repository.full_name()}};
}

Result<github::Route> issues_route(const api::Context& context) {
  return github::Route::to(TRY(tracked_repository(context))) / "issues";
}

Result<> check_not_transferred(const Json& issue, const api::Context& context) {
  const github::Repository repository = TRY(tracked_repository(context));
  const std::string issue_repo = issues::repository_of(issue);
  if (issue_repo.empty() || equal_ignoring_case(issue_repo, repository.full_name())) return {};
  // The names differ after a rename too, but then the repository itself has the new one.
  const Json current = TRY(context.github.get(github::Route::to(repository)));
  if (equal_ignoring_case(issue_repo, string_at(current, "full_name"))) return {};
  return fail(ErrorKind::not_found,
              fmt::format("the issue was transferred, and is now {}#{}", issue_repo,
                          integer_at(issue, "number").value_or(0)),
              fmt::format("This tool reads only {}.", repository.full_name()));
}

Json author_of(const Json& item) {
  const std::string_view login = string_at(item, "user/login");
  return login.empty() ? Json() : Json(login);
}

Result<Json> issue_summary(const Json& issue) {
  const std::optional<std::int64_t> number = integer_at(issue, "number");
  if (!number) {
    return fail(ErrorKind::failed, "GitHub's reply is not an issue",
                "Check that GITHUB_HOST names a GitHub server.");
  }
  return Json{{"number", *number},
              {"title", string_at(issue, "title")},
              {"state", string_at(issue, "state")},
              {"labels", issues::label_names(issue)},
              {"author", author_of(issue)},
              {"created_at", string_at(issue, "created_at")}};
}

}  // namespace hubward::tools
