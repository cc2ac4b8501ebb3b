#include "tools/api/paging.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools::list_repository_collaborators {
namespace {

struct Arguments : RepoArgs, PageArgs {
  std::string affiliation;
};

const api::Shape& collaborator() {
  static const api::Shape shape{"login", "id", "role_name"};
  return shape;
}

Result<policy::Actions> prepare(Arguments& args, const api::Context& /*context*/) {
  return private_read(args.full_name());
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const github::FetchedPage users = TRY(context.github.fetch(
      args.paged((args.route() / "collaborators").with("affiliation", args.affiliation))));
  // 0 stands for a page that does not exist or is not known.
  const std::int64_t number = args.page_number();
  return api::Reply{.data = {{"items", collaborator().of(users.body)},
                             {"nextPage", users.has_next() ? number + 1 : 0},
                             {"prevPage", number - 1},
                             {"firstPage", number > 1 ? 1 : 0},
                             {"lastPage", users.last_page.value_or(0)}},
                    .pager = by_page(args, users.has_next(), "items")};
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "list_repository_collaborators",
                       .title = "List collaborators",
                       .description = "List collaborators and their roles. Needs push access.",
                       .toolset = "repos",
                       .scopes = {"repo"},
                       .items = collaborator().items("items"),
                       .authored_by_writers = true},
                      {owner(), repo(),
                       api::optional("affiliation", &Arguments::affiliation, "",
                                     {.choices = {"outside", "direct", "all"}}),
                       page(), per_page()},
                      prepare, run);
}

}  // namespace hubward::tools::list_repository_collaborators
