#include "base/text.hpp"
#include "tools/api/paging.hpp"
#include "tools/pull_requests/pull.hpp"

namespace hubward::tools::list_pull_requests {
namespace {

struct Arguments : RepoArgs, PageArgs {
  std::string state;
  std::string head;
  std::string base;
  std::string sort;
  std::string direction;
  std::vector<std::string> fields;
};

Result<policy::Actions> prepare(Arguments& args, const api::Context& context) {
  if (!args.head.empty()) {
    TRY(pulls::check_head(args.head));
    // GitHub would ignore a branch that has no owner, and list everything.
    if (!contains(args.head, ':')) args.head.insert(0, args.owner + ':');
  }
  return repo_action<Effect::read>(args, context);
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const github::Route route = (args.route() / "pulls")
                                  .with("state", args.state)
                                  .with("head", args.head)
                                  .with("base", args.base)
                                  .with("sort", args.sort)
                                  .with("direction", args.direction);
  api::Reply reply = TRY(fetch_page(context, args, route, pulls::pull_shape()));
  for (Json& pull : reply.data) pulls::normalize_flags(pull);
  reply.selection.names = args.fields;
  return reply;
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "list_pull_requests",
       .title = "List pull requests",
       .description = "List pull requests, by default open ones. By author or text: "
                      "search_pull_requests.",
       .toolset = "pull_requests",
       .scopes = {"repo"},
       .items = pulls::pull_shape().items()},
      {owner(), repo(),
       api::optional("state", &Arguments::state, "", {.choices = {"open", "closed", "all"}}),
       api::optional("head", &Arguments::head, "[owner:]branch"),
       api::optional("base", &Arguments::base, "", {.format = StringFormat::ref}),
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
