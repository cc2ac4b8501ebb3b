// Dependencies between issues. The two issues may be in different repositories.
#include <algorithm>

#include "base/parallel.hpp"
#include "tools/api/paging.hpp"
#include "tools/issues/issue.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools {
namespace {

Json shaped_dependency(const Json& issue) {
  Json reference = issues::reference_to(issue);
  reference["state"] = issues::upper_case(string_at(issue, "state"));
  return reference;
}

}  // namespace

namespace issue_dependency_read {
namespace {

struct Arguments : issues::IssueArgs, PageArgs {};

Result<api::Reply> list(const Arguments& args, const api::Context& context,
                        std::string_view relation) {
  const github::FetchedPage found =
      TRY(context.github.fetch(args.paged(args.issue_route() / "dependencies" / relation)));
  Json related = Json::array();
  for (const Json& issue : found.body) related.push_back(shaped_dependency(issue));
  const Json info = {{"hasNextPage", found.has_next()},
                     {"nextPage", found.has_next() ? args.page_number() + 1 : 0}};
  return api::Reply{.data = {{"issues", related}, {"pageInfo", info}},
                    .pager = by_page(args, found.has_next(), "issues")};
}

Result<api::Reply> blocked_by(const Arguments& args, const api::Context& context) {
  return list(args, context, "blocked_by");
}

Result<api::Reply> blocking(const Arguments& args, const api::Context& context) {
  return list(args, context, "blocking");
}

}  // namespace

api::Tool tool() {
  const std::vector<api::ItemSpec> items = {issues::reference_items("issues")};
  return api::declare<Arguments>(
      {.name = "issue_dependency_read",
       .title = "Read an issue's dependencies",
       .description = "List the issues that block an issue, or those that it blocks.",
       .toolset = "issues",
       .scopes = {"repo"},
       .feature = "issue_dependencies"},
      {owner(), repo(), issues::issue_number(), page(), per_page()}, {},
      {{"get_blocked_by", repo_action<Effect::read, Arguments>, blocked_by, items},
       {"get_blocking", repo_action<Effect::read, Arguments>, blocking, items}});
}

}  // namespace issue_dependency_read

namespace issue_dependency_write {
namespace {

struct Arguments : issues::IssueArgs {
  std::string type;
  std::string related_owner;
  std::string related_repo;
  std::int64_t related_number = 0;

  // The prepare step fills in the rest.
  github::Route blockers_route;
  Json blocked;
  Json blocker;

  [[nodiscard]] std::int64_t blocker_id() const { return integer_at(blocker, "id").value_or(0); }
  [[nodiscard]] undo::ResourceEdit link_edit(bool exists) const {
    const std::string field = "blocker " + to_text(blocker_id());
    return {.kind = undo::resources::blockers,
            .address = issues::address_of(blocked),
            .fields = {field},
            .new_state = exists ? Json{{field, true}} : Json::object()};
  }
  [[nodiscard]] api::Reply reply(std::string_view message) const {
    return {.data = {{"message", message},
                     {"blocked_issue", shaped_dependency(blocked)},
                     {"blocking_issue", shaped_dependency(blocker)}}};
  }
};

/// The link shows on both issues, so the call counts as an edit of both.
Result<policy::Actions> prepare(Arguments& args, const api::Context& context) {
  const issues::IssueArgs related{{args.related_owner.empty() ? args.owner : args.related_owner,
                                   args.related_repo.empty() ? args.repo : args.related_repo},
                                  args.related_number};
  auto [first, second] = in_parallel([&] { return context.github.get(args.issue_route()); },
                                     [&] { return context.github.get(related.issue_route()); });
  args.blocked = TRY(std::move(first));
  args.blocker = TRY(std::move(second));
  if (member(args.blocked, "id") == member(args.blocker, "id")) {
    return fail(ErrorKind::usage, "an issue cannot depend on itself");
  }
  policy::Actions actions = issues::actions_on(Effect::edit_issue, args, args.blocked);
  for (policy::Action& action : issues::actions_on(Effect::edit_issue, related, args.blocker)) {
    if (std::ranges::count(actions, action) == 0) actions.push_back(std::move(action));
  }
  const bool blocks = args.type == "blocking";
  if (blocks) std::swap(args.blocked, args.blocker);
  args.blockers_route =
      (blocks ? related.issue_route() : args.issue_route()) / "dependencies" / "blocked_by";
  return actions;
}

Result<api::Reply> add(const Arguments& args, const api::Context& context) {
  TRY(context.write_recorder.record_edit(args.link_edit(true), [&] {
    return context.github.post(args.blockers_route, {{"issue_id", args.blocker_id()}});
  }));
  return args.reply("dependency added");
}

Result<api::Reply> remove(const Arguments& args, const api::Context& context) {
  TRY(context.write_recorder.record_edit(args.link_edit(false), [&] {
    return context.github.remove(args.blockers_route / args.blocker_id());
  }));
  return args.reply("dependency removed");
}

}  // namespace

api::Tool tool() {
  const std::vector<api::ItemSpec> items = {issues::reference_items("blocked_issue"),
                                            issues::reference_items("blocking_issue")};
  return api::declare<Arguments>(
      {.name = "issue_dependency_write",
       .title = "Change an issue's dependencies",
       .description =
           "Record that an issue is blocked by another, or blocks it, or take that back.",
       .toolset = "issues",
       .mutability = api::Mutability::changes,
       .scopes = {"repo"},
       .feature = "issue_dependencies"},
      {owner(), repo(), issues::issue_number(),
       api::required("type", &Arguments::type, "What the issue is to the related one",
                     {.choices = {"blocked_by", "blocking"}}),
       api::required("related_issue_number", &Arguments::related_number, "", positive_int),
       api::optional("related_owner", &Arguments::related_owner, "If it is another",
                     {.format = StringFormat::slug}),
       api::optional("related_repo", &Arguments::related_repo, "If it is another",
                     {.format = StringFormat::slug})},
      {},
      {{"add", prepare, add, items, {}, inverses::link},
       {"remove", prepare, remove, items, {}, inverses::link}});
}

}  // namespace issue_dependency_write
}  // namespace hubward::tools
