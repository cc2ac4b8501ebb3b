#include "tools/issues/sub_issues.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "tools/issues/body_pagers.hpp"
#include "tools/issues/fields.hpp"
#include "tools/issues/search.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::issues {
namespace {

constexpr std::string_view location_query = R"(
query($id: ID!) {
  nodes(ids: [$id]) {
    ... on Issue { repository { nameWithOwner } parent { number repository { nameWithOwner } } }
  }
})";

/// No REST route takes an issue's id, but GraphQL's legacy node id can be built from it. Returns
/// null if the issue is not found.
Json look_up_child(std::int64_t id, const api::Context& context) {
  const Json data =
      context.github.graphql({location_query, {{"id", base64(fmt::format("05:Issue{}", id))}}})
          .value_or(Json());
  const Json& nodes = member(data, "nodes");
  return nodes.empty() ? Json() : nodes.front();
}

Result<api::Reply> reply_with_parent(Result<Json> response) {
  // The parent has just been read, so it is the other issue that is missing.
  if (!response && response.error().status == 404) {
    response.error().next_step = "Give an issue's id, which issue_read shows, and not its number.";
  }
  const Json issue = TRY(std::move(response));
  api::Reply reply{.data = summary_shape().of(issue),
                   .pager = with_short_bodies({}, "", "issue_read")};
  simplify_field_values(reply.data, "");
  return reply;
}

/// Returns the edit of the sub-issue's link to `parent`, of its position there, or of both.
undo::ResourceEdit sub_issue_edit(const SubIssueArgs& args, Json parent,
                                  std::initializer_list<std::string_view> kinds) {
  undo::ResourceEdit edit{undo::resources::sub_issues, std::move(parent)};
  for (const std::string_view kind : kinds) {
    edit.fields.push_back(fmt::format("{} {}", kind, args.sub_issue_id));
  }
  return edit;
}

undo::ResourceEdit unlink_edit(const SubIssueArgs& args, Json parent) {
  undo::ResourceEdit edit = sub_issue_edit(args, std::move(parent), {"sub-issue", "place"});
  edit.new_state = Json::object();
  return edit;
}

Json parent_address(const SubIssueArgs& args) {
  return undo::resources::make_address(args.full_name(), args.issue_number);
}

}  // namespace

/// The call also edits the sub-issue and any parent that it leaves, which may be in other repos.
Result<policy::Actions> prepare_link(SubIssueArgs& args, const api::Context& context) {
  auto [fetched, child] = in_parallel([&] { return context.github.get(args.issue_route()); },
                                      [&] { return look_up_child(args.sub_issue_id, context); });
  const Json parent = TRY(std::move(fetched));
  policy::Actions actions = actions_on(Effect::edit_issue, args, parent);
  const auto add_repository = [&](std::string_view repository) {
    const bool is_named = std::ranges::any_of(actions, [&](const policy::Action& action) {
      return equal_ignoring_case(action.repository, repository);
    });
    if (!is_named) {
      actions.push_back({.effect = Effect::edit_issue, .repository = std::string(repository)});
    }
  };
  add_repository(string_at(child, "repository/nameWithOwner"));
  if (const Json& former = member(child, "parent"); args.replace_parent && !former.is_null()) {
    const Json address = undo::resources::make_address(
        string_at(former, "repository/nameWithOwner"), integer_at(former, "number").value_or(0));
    add_repository(string_at(address, "repository"));
    if (address != address_of(parent)) args.former_parent = address;
  }
  return actions;
}

Result<policy::Actions> prepare_move(SubIssueArgs& args, const api::Context& context) {
  if (args.after_id.has_value() == args.before_id.has_value()) {
    return fail(ErrorKind::usage, "reprioritize needs exactly one of after_id and before_id");
  }
  const Json parent = TRY(context.github.get(args.issue_route()));
  return actions_on(Effect::edit_issue, args, parent);
}

Result<api::Reply> add_child(const SubIssueArgs& args, const api::Context& context) {
  Json request = args.request();
  request["replace_parent"] = args.replace_parent;
  undo::ResourceEdit link_edit = sub_issue_edit(args, parent_address(args), {"sub-issue"});
  link_edit.new_state = Json{{link_edit.fields.front(), true}};
  const auto post = [&] { return context.github.post(args.issue_route() / "sub_issues", request); };
  // The inner edit is recorded first, and so is undone last.
  return reply_with_parent(context.write_recorder.record_edit(link_edit, [&] {
    if (args.former_parent.is_null()) return post();
    return context.write_recorder.record_edit(unlink_edit(args, args.former_parent), post);
  }));
}

Result<api::Reply> remove_child(const SubIssueArgs& args, const api::Context& context) {
  return reply_with_parent(context.write_recorder.record_edit(
      unlink_edit(args, parent_address(args)),
      [&] { return context.github.remove(args.issue_route() / "sub_issue", args.request()); }));
}

Result<api::Reply> move_child(const SubIssueArgs& args, const api::Context& context) {
  Json request = args.request();
  if (args.after_id) request["after_id"] = *args.after_id;
  if (args.before_id) request["before_id"] = *args.before_id;
  undo::ResourceEdit move_edit = sub_issue_edit(args, parent_address(args), {"place"});
  move_edit.refetch = true;
  return reply_with_parent(context.write_recorder.record_edit(move_edit, [&] {
    return context.github.patch(args.issue_route() / "sub_issues" / "priority", request);
  }));
}

}  // namespace hubward::tools::issues
