#include "tools/api/paging.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools::list_starred_repositories {
namespace {

struct Arguments : PageArgs {
  std::string username;
  std::string sort;
  std::string direction;
};

const api::Shape& starred_shape() {
  static const api::Shape shape = api::Shape{"id",
                                             "name",
                                             "full_name",
                                             api::prose("description?"),
                                             "html_url",
                                             "language?",
                                             "stargazers_count",
                                             "forks_count",
                                             "open_issues_count",
                                             "updated_at?",
                                             "private",
                                             "fork",
                                             "archived",
                                             "default_branch?"}
                                      .in_repo("full_name");
  return shape;
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const github::Route user =
      args.username.empty() ? github::Route() / "user" : github::Route() / "users" / args.username;
  const github::Route route =
      (user / "starred").with("sort", args.sort).with("direction", args.direction);
  return fetch_page(context, args, route, starred_shape());
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "list_starred_repositories",
       .title = "List starred repositories",
       .description = "List the repositories that a user has starred.",
       .toolset = "stargazers",
       .scopes = {"repo"},
       .items = starred_shape().items()},
      {api::optional("username", &Arguments::username, "Yours by default",
                     {.format = StringFormat::slug}),
       api::optional("sort", &Arguments::sort, "By the time of the star, or of the last push",
                     {.choices = {"created", "updated"}}),
       api::optional("direction", &Arguments::direction, "", {.choices = {"asc", "desc"}}), page(),
       per_page()},
      search_action, run);
}

}  // namespace hubward::tools::list_starred_repositories
