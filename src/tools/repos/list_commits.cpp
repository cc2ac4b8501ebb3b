#include "tools/api/paging.hpp"
#include "tools/repos/history.hpp"

namespace hubward::tools::list_commits {
namespace {

struct Arguments : InRepository, Paged {
  std::string sha;
  std::string path;
  std::string author;
  std::string since;
  std::string until;
  std::vector<std::string> fields;
};

Result<policy::Actions> prepare(Arguments& arguments, const api::Context& /*context*/) {
  return policy::Actions{{.repository = arguments.full_name(), .ref = arguments.sha}};
}

Result<api::Reply> run(const Arguments& arguments, const api::Context& context) {
  const github::Route route = (arguments.route() / "commits")
                                  .with("sha", arguments.sha)
                                  .with("path", arguments.path)
                                  .with("author", arguments.author)
                                  .with("since", arguments.since)
                                  .with("until", arguments.until);
  github::Fetched commits =
      TRY(context.github.fetch(arguments.paged(route), std::cref(history::commit())));
  return api::Reply{.data = std::move(commits.body),
                    .pager = by_page(arguments, commits.has_next()),
                    .selection = {.names = arguments.fields}};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "list_commits",
       .title = "List commits",
       .description = "List commits, newest first.",
       .toolset = "repos",
       .mutability = api::Mutability::reads,
       .scopes = {"repo"},
       .items = history::commit().items()},
      {owner(), repo(),
       api::optional("sha", &Arguments::sha, "Branch, tag or commit to start from",
                     {.form = StringFormat::revision}),
       api::optional("path", &Arguments::path, "Only those that change it",
                     {.form = StringFormat::place}),
       api::optional("author", &Arguments::author, "Login or email"),
       api::optional("since", &Arguments::since, "ISO 8601", {.form = StringFormat::time}),
       api::optional("until", &Arguments::until, "", {.form = StringFormat::time}),
       api::optional("fields", &Arguments::fields, "Keep only these",
                     {.choices = {"sha", "html_url", "commit", "author", "committer"}}),
       page(), per_page()},
      prepare, run);
}

}  // namespace hubward::tools::list_commits
