#include "tools/pull_requests/replying.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/api/shared_shapes.hpp"
#include "tools/issues/commenting.hpp"

namespace hubward::tools::pulls {
namespace {

/// Fetches the comment, and sets `number` and `first_comment_id` from it.
Result<> locate_comment(ReplyArgs& arguments, const api::Context& context) {
  Result<Json> comment = context.github.get(arguments.comment_route());
  if (!comment) {
    if (comment.error().status == 404) {
      comment.error().next_step +=
          " commentId comes from get_review_comments; for the conversation, use add_issue_comment.";
    }
    return fail(comment.error());
  }
  const std::string_view url = string_at(*comment, "pull_request_url");
  const std::int64_t number = parse_integer(url.substr(url.rfind('/') + 1)).value_or(0);
  if (arguments.number != 0 && arguments.number != number) {
    return fail(ErrorKind::usage,
                fmt::format("that comment is on #{}, not on #{}", number, arguments.number),
                "Check commentId and pullNumber.");
  }
  arguments.number = number;
  arguments.first_comment_id =
      integer_at(*comment, "in_reply_to_id").value_or(arguments.comment_id);
  return {};
}

Json review_comment_at(const OnPull& pull, const Json& id) {
  return pull.address({{"on", "pulls"}, {"comment", id}});
}

Result<Json> react(const ReplyArgs& arguments, const api::Context& context) {
  const github::Route reactions = arguments.comment_route() / "reactions";
  const Json made = TRY(issues::add_reaction(
      reactions, arguments.reaction, review_comment_at(arguments, arguments.comment_id), context));
  Json receipt = shapes::receipt(made);
  // A reaction has no web page, so the result has its API URL.
  const github::Url url =
      TRY((reactions / string_at(receipt, "id")).below(context.github.host().api));
  receipt["url"] = url.text();
  return receipt;
}

}  // namespace

Result<policy::Actions> prepare_reply(ReplyArgs& arguments, const api::Context& context) {
  policy::Actions actions;
  if (!arguments.body.empty()) actions.push_back({Effect::comment, arguments.full_name()});
  if (!arguments.reaction.empty()) actions.push_back({Effect::react, arguments.full_name()});
  if (actions.empty()) return fail(ErrorKind::usage, "body or reaction is required");
  TRY(locate_comment(arguments, context));
  return actions;
}

Result<api::Reply> reply_or_react(const ReplyArgs& arguments, const api::Context& context) {
  // The reaction goes first, since repeating it after a failure does no harm.
  Json reaction;
  if (!arguments.reaction.empty()) reaction = TRY(react(arguments, context));
  if (arguments.body.empty()) return api::Reply{.data = reaction};

  const Result<Json> reply = context.github.post(
      arguments.pull_route() / "comments" / arguments.first_comment_id / "replies",
      {{"body", arguments.body}});
  if (!reply) {
    return failed_after(reaction.is_null() ? "" : "the reaction was added", reply.error());
  }
  context.trail.made(undo::resources::comment, review_comment_at(arguments, member(*reply, "id")),
                     *reply);
  if (reaction.is_null()) return api::Reply{.data = shapes::receipt(*reply)};
  return api::Reply{.data = {{"comment", shapes::receipt(*reply)}, {"reaction", reaction}}};
}

}  // namespace hubward::tools::pulls
