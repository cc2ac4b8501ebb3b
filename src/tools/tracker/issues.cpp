#include "tools/tracker/issues.hpp"

namespace hubward::tools {

Result<> use_default_repo(RepoArgs& args, const api::Context& context) {
  const std::optional<github::Repository>& repository = TRY(context.default_repo())->on_github;
  if (!repository) {
    return fail(ErrorKind::usage, "GITHUB_REPO is a local path, which has no issues",
                "Set it to owner/name to use the tracker tools.");
  }
  args = {repository->owner, repository->name};
  return {};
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
