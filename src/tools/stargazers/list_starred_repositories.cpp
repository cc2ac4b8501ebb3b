#include "tools/api/shape.hpp"
#include "tools/common/paging.hpp"

namespace hubward::tools::list_starred_repositories {
namespace {

struct Arguments : Paged {
  std::string username;
  std::string sort;
  std::string direction;
};

const gate::Shape& starred() {
  static const gate::Shape shape = gate::Shape{"id",
                                               "name",
                                               "full_name",
                                               gate::prose("description?"),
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
                                       .in("full_name");
  return shape;
}

Result<gate::Reply> run(const Arguments& arguments, const gate::Context& context) {
  const github::Route user = arguments.username.empty()
                                 ? github::Route() / "user"
                                 : github::Route() / "users" / arguments.username;
  const github::Route route =
      (user / "starred").with("sort", arguments.sort).with("direction", arguments.direction);
  github::Fetched list = TRY(context.github.fetch(arguments.paged(route), std::cref(starred())));
  return gate::Reply{.data = std::move(list.body), .pager = by_page(arguments, list.has_next())};
}

}  // namespace

gate::Tool tool() {
  return gate::declare(
      {.name = "list_starred_repositories",
       .title = "List starred repositories",
       .description = "List the repositories that a user has starred.",
       .toolset = "stargazers",
       .nature = gate::Nature::reads,
       .scopes = {"repo"},
       .items = starred().items()},
      {gate::optional("username", &Arguments::username, "Yours by default", {.form = Form::slug}),
       gate::optional("sort", &Arguments::sort, "By the time of the star, or of the last push",
                      {.choices = {"created", "updated"}}),
       gate::optional("direction", &Arguments::direction, "", {.choices = {"asc", "desc"}}), page(),
       per_page()},
      reads_anywhere, run);
}

}  // namespace hubward::tools::list_starred_repositories
