#include "base/text.hpp"
#include "tools/api/paging.hpp"
#include "tools/pull_requests/pull.hpp"

namespace hubward::tools::list_pull_requests {
namespace {

struct Arguments : InRepository, Paged {
  std::string state;
  std::string head;
  std::string base;
  std::string sort;
  std::string direction;
  std::vector<std::string> fields;
};

Result<policy::Actions> prepare(Arguments& arguments, const api::Context& context) {
  if (!arguments.head.empty()) {
    TRY(pulls::check_head(arguments.head));
    // GitHub would ignore a branch that has no owner, and list everything.
    if (!contains(arguments.head, ':')) arguments.head.insert(0, arguments.owner + ':');
  }
  return acts<Effect::read>(arguments, context);
}

Result<api::Reply> run(const Arguments& arguments, const api::Context& context) {
  const github::Route route = (arguments.route() / "pulls")
                                  .with("state", arguments.state)
                                  .with("head", arguments.head)
                                  .with("base", arguments.base)
                                  .with("sort", arguments.sort)
                                  .with("direction", arguments.direction);
  github::Fetched found =
      TRY(context.github.fetch(arguments.paged(route), std::cref(pulls::pull_shape())));
  for (Json& pull : found.body) pulls::settle_truths(pull);
  return api::Reply{.data = std::move(found.body),
                    .pager = by_page(arguments, found.has_next()),
                    .selection = {.names = arguments.fields}};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "list_pull_requests",
       .title = "List pull requests",
       .description = "List pull requests, by default open ones. By author or text: "
                      "search_pull_requests.",
       .toolset = "pull_requests",
       .mutability = api::Mutability::reads,
       .scopes = {"repo"},
       .items = pulls::pull_shape().items()},
      {owner(), repo(),
       api::optional("state", &Arguments::state, "", {.choices = {"open", "closed", "all"}}),
       api::optional("head", &Arguments::head, "[owner:]branch"),
       api::optional("base", &Arguments::base, "", {.form = StringFormat::ref}),
       api::optional("sort", &Arguments::sort, "",
                     {.choices = {"created", "updated", "popularity", "long-running"}}),
       api::optional("direction", &Arguments::direction, "", {.choices = {"asc", "desc"}}),
       api::optional("fields", &Arguments::fields, "",
                     {.choices = {"number",          "title",     "body",
                                  "state",           "draft",     "merged",
                                  "mergeable_state", "html_url",  "user",
                                  "labels",          "assignees", "requested_reviewers",
                                  "merged_by",       "head",      "base",
                                  "additions",       "deletions", "changed_files",
                                  "commits",         "comments",  "created_at",
                                  "updated_at",      "closed_at", "merged_at",
                                  "milestone"}}),
       page(), per_page()},
      prepare, run);
}

}  // namespace hubward::tools::list_pull_requests
