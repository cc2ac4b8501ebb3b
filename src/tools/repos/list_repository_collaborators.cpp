#include "tools/api/paging.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools::list_repository_collaborators {
namespace {

struct Arguments : InRepository, Paged {
  std::string affiliation;
};

const api::Shape& collaborator() {
  static const api::Shape shape{"login", "id", "role_name"};
  return shape;
}

Result<policy::Actions> prepare(Arguments& arguments, const api::Context& /*context*/) {
  return reading_privately(arguments.full_name());
}

Result<api::Reply> run(const Arguments& arguments, const api::Context& context) {
  const github::Fetched people = TRY(context.github.fetch(arguments.paged(
      (arguments.route() / "collaborators").with("affiliation", arguments.affiliation))));
  // 0 stands for a page that does not exist or is not known.
  const std::int64_t number = arguments.page_number();
  return api::Reply{.data = {{"items", collaborator().of(people.body)},
                             {"nextPage", people.has_next() ? number + 1 : 0},
                             {"prevPage", number - 1},
                             {"firstPage", number > 1 ? 1 : 0},
                             {"lastPage", people.last_page.value_or(0)}},
                    .pager = by_page(arguments, people.has_next(), "items")};
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "list_repository_collaborators",
                       .title = "List collaborators",
                       .description = "List collaborators and their roles. Needs push access.",
                       .toolset = "repos",
                       .mutability = api::Mutability::reads,
                       .scopes = {"repo"},
                       .items = collaborator().items("items"),
                       .is_curated = true},
                      {owner(), repo(),
                       api::optional("affiliation", &Arguments::affiliation, "",
                                     {.choices = {"outside", "direct", "all"}}),
                       page(), per_page()},
                      prepare, run);
}

}  // namespace hubward::tools::list_repository_collaborators
