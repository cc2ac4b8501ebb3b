#include "tools/issues/nesting.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "tools/issues/bodies.hpp"
#include "tools/issues/fields.hpp"
#include "tools/issues/hits.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::issues {
namespace {

constexpr std::string_view whereabouts = R"(
query($id: ID!) {
  nodes(ids: [$id]) {
    ... on Issue { repository { nameWithOwner } parent { number repository { nameWithOwner } } }
  }
})";

/// No REST route takes an issue's id, but GraphQL's legacy node id can be built from it. Returns
/// null if the issue is not found.
Json look_up_child(std::int64_t id, const api::Context& context) {
  const Json data =
      context.github.graphql({whereabouts, {{"id", base64(fmt::format("05:Issue{}", id))}}})
          .value_or(Json());
  const Json& nodes = member(data, "nodes");
  return nodes.empty() ? Json() : nodes.front();
}

Result<api::Reply> reply_with_parent(Result<Json> answer) {
  // The parent has just been read, so it is the other issue that is missing.
  if (!answer && answer.error().status == 404) {
    answer.error().next_step = "Give an issue's id, which issue_read shows, and not its number.";
  }
  const Json issue = TRY(std::move(answer));
  api::Reply reply{.data = hit().of(issue), .pager = with_short_bodies({}, "", "issue_read")};
  simplify_field_values(reply.data, "");
  return reply;
}

/// Returns the edit of the sub-issue's link to `parent`, of its position there, or of both.
undo::ResourceEdit nesting_of(const SubIssueArgs& arguments, Json parent,
                              std::initializer_list<std::string_view> kinds) {
  undo::ResourceEdit edit{undo::resources::sub_issues, std::move(parent)};
  for (const std::string_view kind : kinds) {
    edit.fields.push_back(fmt::format("{} {}", kind, arguments.sub_issue_id));
  }
  return edit;
}

undo::ResourceEdit leaving(const SubIssueArgs& arguments, Json parent) {
  undo::ResourceEdit edit = nesting_of(arguments, std::move(parent), {"sub-issue", "place"});
  edit.outcome = Json::object();
  return edit;
}

Json named_parent(const SubIssueArgs& arguments) {
  return undo::resources::at(arguments.full_name(), arguments.issue_number);
}

}  // namespace

/// The call also edits the sub-issue and any parent that it leaves, which may be in other repos.
Result<policy::Actions> prepare_link(SubIssueArgs& arguments, const api::Context& context) {
  auto [fetched, child] =
      in_parallel([&] { return context.github.get(arguments.issue_route()); },
                  [&] { return look_up_child(arguments.sub_issue_id, context); });
  const Json parent = TRY(std::move(fetched));
  policy::Actions actions = on_issue(Effect::edit_issue, arguments, parent);
  const auto also_in = [&](std::string_view repository) {
    const bool is_named = std::ranges::any_of(actions, [&](const policy::Action& action) {
      return equal_ignoring_case(action.repository, repository);
    });
    if (!is_named) {
      actions.push_back({.effect = Effect::edit_issue, .repository = std::string(repository)});
    }
  };
  also_in(string_at(child, "repository/nameWithOwner"));
  if (const Json& former = member(child, "parent"); arguments.replace_parent && !former.is_null()) {
    const Json address = undo::resources::at(string_at(former, "repository/nameWithOwner"),
                                             integer_at(former, "number").value_or(0));
    also_in(string_at(address, "repository"));
    if (address != address_of(parent)) arguments.former_parent = address;
  }
  return actions;
}

Result<policy::Actions> prepare_move(SubIssueArgs& arguments, const api::Context& context) {
  if (arguments.after_id.has_value() == arguments.before_id.has_value()) {
    return fail(ErrorKind::usage, "reprioritize needs exactly one of after_id and before_id");
  }
  const Json parent = TRY(context.github.get(arguments.issue_route()));
  return on_issue(Effect::edit_issue, arguments, parent);
}

Result<api::Reply> add_child(const SubIssueArgs& arguments, const api::Context& context) {
  Json request = arguments.request();
  request["replace_parent"] = arguments.replace_parent;
  undo::ResourceEdit joining = nesting_of(arguments, named_parent(arguments), {"sub-issue"});
  joining.outcome = Json{{joining.fields.front(), true}};
  const auto post = [&] {
    return context.github.post(arguments.issue_route() / "sub_issues", request);
  };
  // The inner edit is recorded first, and so is undone last.
  return reply_with_parent(context.trail.follow(joining, [&] {
    if (arguments.former_parent.is_null()) return post();
    return context.trail.follow(leaving(arguments, arguments.former_parent), post);
  }));
}

Result<api::Reply> remove_child(const SubIssueArgs& arguments, const api::Context& context) {
  return reply_with_parent(context.trail.follow(leaving(arguments, named_parent(arguments)), [&] {
    return context.github.remove(arguments.issue_route() / "sub_issue", arguments.request());
  }));
}

Result<api::Reply> move_child(const SubIssueArgs& arguments, const api::Context& context) {
  Json request = arguments.request();
  if (arguments.after_id) request["after_id"] = *arguments.after_id;
  if (arguments.before_id) request["before_id"] = *arguments.before_id;
  undo::ResourceEdit moving = nesting_of(arguments, named_parent(arguments), {"place"});
  moving.reads_again = true;
  return reply_with_parent(context.trail.follow(moving, [&] {
    return context.github.patch(arguments.issue_route() / "sub_issues" / "priority", request);
  }));
}

}  // namespace hubward::tools::issues
