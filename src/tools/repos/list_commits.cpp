#include "tools/api/paging.hpp"
#include "tools/repos/commit_shape.hpp"

namespace hubward::tools::list_commits {
namespace {

struct Arguments : RepoArgs, PageArgs {
  std::string sha;
  std::string path;
  std::string author;
  std::string since;
  std::string until;
  std::vector<std::string> fields;
};

Result<policy::Actions> prepare(Arguments& args, const api::Context& /*context*/) {
  return policy::Actions{{.repository = args.full_name(), .ref = args.sha}};
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const github::Route route = (args.route() / "commits")
                                  .with("sha", args.sha)
                                  .with("path", args.path)
                                  .with("author", args.author)
                                  .with("since", args.since)
                                  .with("until", args.until);
  github::FetchedPage commits =
      TRY(context.github.fetch(args.paged(route), std::cref(shapes::commit())));
  return api::Reply{.data = std::move(commits.body),
                    .pager = by_page(args, commits.has_next()),
                    .selection = {.names = args.fields}};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "list_commits",
       .title = "List commits",
       .description = "List commits, newest first.",
       .toolset = "repos",
       .scopes = {"repo"},
       .items = shapes::commit().items()},
      {owner(), repo(),
       api::optional("sha", &Arguments::sha, "Branch, tag or commit to start from",
                     {.format = StringFormat::revision}),
       api::optional("path", &Arguments::path, "Only those that change it",
                     {.format = StringFormat::lenient_path}),
       api::optional("author", &Arguments::author, "Login or email"),
       api::optional("since", &Arguments::since, "ISO 8601", {.format = StringFormat::time}),
       api::optional("until", &Arguments::until, "", {.format = StringFormat::time}),
       api::optional("fields", &Arguments::fields, "Keep only these",
                     {.choices = {"sha", "html_url", "commit", "author", "committer"}}),
       page(), per_page()},
      prepare, run);
}

}  // namespace hubward::tools::list_commits
