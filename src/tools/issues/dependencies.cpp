// Dependencies between issues. The two issues may be in different repositories.
#include <algorithm>

#include "base/parallel.hpp"
#include "tools/api/paging.hpp"
#include "tools/issues/issue.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools {
namespace {

Json dependency_of(const Json& issue) {
  Json reference = issues::reference_to(issue);
  reference["state"] = issues::in_capitals(string_at(issue, "state"));
  return reference;
}

}  // namespace

namespace issue_dependency_read {
namespace {

struct Arguments : issues::OnIssue, Paged {};

Result<api::Reply> list(const Arguments& arguments, const api::Context& context,
                        std::string_view relation) {
  const github::Fetched found = TRY(
      context.github.fetch(arguments.paged(arguments.issue_route() / "dependencies" / relation)));
  Json related = Json::array();
  for (const Json& issue : found.body) related.push_back(dependency_of(issue));
  const Json info = {{"hasNextPage", found.has_next()},
                     {"nextPage", found.has_next() ? arguments.page_number() + 1 : 0}};
  return api::Reply{.data = {{"issues", related}, {"pageInfo", info}},
                    .pager = by_page(arguments, found.has_next(), "issues")};
}

Result<api::Reply> blocked_by(const Arguments& arguments, const api::Context& context) {
  return list(arguments, context, "blocked_by");
}

Result<api::Reply> blocking(const Arguments& arguments, const api::Context& context) {
  return list(arguments, context, "blocking");
}

}  // namespace

api::Tool tool() {
  const std::vector<api::Items> items = {issues::references_at("issues")};
  return api::declare<Arguments>(
      {.name = "issue_dependency_read",
       .title = "Read an issue's dependencies",
       .description = "List the issues that block an issue, or those that it blocks.",
       .toolset = "issues",
       .mutability = api::Mutability::reads,
       .scopes = {"repo"},
       .feature = "issue_dependencies"},
      {owner(), repo(), issues::issue_number(), page(), per_page()}, {},
      {{"get_blocked_by", acts<Effect::read, Arguments>, blocked_by, items},
       {"get_blocking", acts<Effect::read, Arguments>, blocking, items}});
}

}  // namespace issue_dependency_read

namespace issue_dependency_write {
namespace {

struct Arguments : issues::OnIssue {
  std::string type;
  std::string related_owner;
  std::string related_repo;
  std::int64_t related_number = 0;

  // The prepare step fills in the rest.
  github::Route blockers;
  Json blocked;
  Json blocker;

  [[nodiscard]] std::int64_t blocker_id() const { return integer_at(blocker, "id").value_or(0); }
  [[nodiscard]] undo::ResourceEdit link(bool is_there) const {
    const std::string field = "blocker " + to_text(blocker_id());
    return {.kind = undo::resources::blockers,
            .address = issues::address_of(blocked),
            .fields = {field},
            .outcome = is_there ? Json{{field, true}} : Json::object()};
  }
  [[nodiscard]] api::Reply reply(std::string_view message) const {
    return {.data = {{"message", message},
                     {"blocked_issue", dependency_of(blocked)},
                     {"blocking_issue", dependency_of(blocker)}}};
  }
};

/// The link shows on both issues, so the call counts as an edit of both.
Result<policy::Actions> prepare(Arguments& arguments, const api::Context& context) {
  const issues::OnIssue related{
      {arguments.related_owner.empty() ? arguments.owner : arguments.related_owner,
       arguments.related_repo.empty() ? arguments.repo : arguments.related_repo},
      arguments.related_number};
  auto [first, second] = in_parallel([&] { return context.github.get(arguments.issue_route()); },
                                     [&] { return context.github.get(related.issue_route()); });
  arguments.blocked = TRY(std::move(first));
  arguments.blocker = TRY(std::move(second));
  if (member(arguments.blocked, "id") == member(arguments.blocker, "id")) {
    return fail(ErrorKind::usage, "an issue cannot depend on itself");
  }
  policy::Actions actions = issues::on_issue(Effect::edit_issue, arguments, arguments.blocked);
  for (policy::Action& action : issues::on_issue(Effect::edit_issue, related, arguments.blocker)) {
    if (std::ranges::count(actions, action) == 0) actions.push_back(std::move(action));
  }
  const bool blocks = arguments.type == "blocking";
  if (blocks) std::swap(arguments.blocked, arguments.blocker);
  arguments.blockers =
      (blocks ? related.issue_route() : arguments.issue_route()) / "dependencies" / "blocked_by";
  return actions;
}

Result<api::Reply> add(const Arguments& arguments, const api::Context& context) {
  TRY(context.trail.follow(arguments.link(true), [&] {
    return context.github.post(arguments.blockers, {{"issue_id", arguments.blocker_id()}});
  }));
  return arguments.reply("dependency added");
}

Result<api::Reply> remove(const Arguments& arguments, const api::Context& context) {
  TRY(context.trail.follow(arguments.link(false), [&] {
    return context.github.remove(arguments.blockers / arguments.blocker_id());
  }));
  return arguments.reply("dependency removed");
}

}  // namespace

api::Tool tool() {
  const std::vector<api::Items> items = {issues::references_at("blocked_issue"),
                                         issues::references_at("blocking_issue")};
  return api::declare<Arguments>(
      {.name = "issue_dependency_write",
       .title = "Change an issue's dependencies",
       .description =
           "Record that an issue is blocked by another, or blocks it, or take that back.",
       .toolset = "issues",
       .scopes = {"repo"},
       .feature = "issue_dependencies"},
      {owner(), repo(), issues::issue_number(),
       api::required("type", &Arguments::type, "What the issue is to the related one",
                     {.choices = {"blocked_by", "blocking"}}),
       api::required("related_issue_number", &Arguments::related_number, "", a_number),
       api::optional("related_owner", &Arguments::related_owner, "If it is another",
                     {.form = StringFormat::slug}),
       api::optional("related_repo", &Arguments::related_repo, "If it is another",
                     {.form = StringFormat::slug})},
      {},
      {{"add", prepare, add, items, {}, inverses::link},
       {"remove", prepare, remove, items, {}, inverses::link}});
}

}  // namespace issue_dependency_write
}  // namespace hubward::tools
