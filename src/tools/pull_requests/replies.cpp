#include "tools/pull_requests/replies.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/api/shared_shapes.hpp"
#include "tools/issues/comments.hpp"

namespace hubward::tools::pulls {
namespace {

/// Fetches the comment, and sets `number` and `first_comment_id` from it.
Result<> locate_comment(ReplyArgs& args, const api::Context& context) {
  Result<Json> comment = context.github.get(args.comment_route());
  if (!comment) {
    if (comment.error().status == 404) {
      comment.error().next_step +=
          " commentId comes from get_review_comments; for the conversation, use add_issue_comment.";
    }
    return fail(comment.error());
  }
  const std::string_view url = string_at(*comment, "pull_request_url");
  const std::int64_t number = parse_integer(url.substr(url.rfind('/') + 1)).value_or(0);
  if (args.number != 0 && args.number != number) {
    return fail(ErrorKind::usage,
                fmt::format("that comment is on #{}, not on #{}", number, args.number),
                "Check commentId and pullNumber.");
  }
  args.number = number;
  args.first_comment_id = integer_at(*comment, "in_reply_to_id").value_or(args.comment_id);
  return {};
}

Json comment_address(const PullArgs& pull, const Json& id) {
  return pull.address({{"on", "pulls"}, {"comment", id}});
}

}  // namespace

Result<policy::Actions> prepare_reply(ReplyArgs& args, const api::Context& context) {
  policy::Actions actions;
  if (!args.body.empty()) actions.push_back({Effect::comment, args.full_name()});
  if (!args.reaction.empty()) actions.push_back({Effect::react, args.full_name()});
  if (actions.empty()) return fail(ErrorKind::usage, "body or reaction is required");
  TRY(locate_comment(args, context));
  return actions;
}

Result<api::Reply> reply_or_react(const ReplyArgs& args, const api::Context& context) {
  // The reaction goes first, since repeating it after a failure does no harm.
  Json reaction;
  std::vector<std::string> done;
  if (!args.reaction.empty()) {
    reaction = TRY(issues::add_reaction(args.comment_route(), args.reaction,
                                        comment_address(args, args.comment_id), context));
    done.emplace_back("the reaction was added");
  }
  if (args.body.empty()) return api::Reply{.data = reaction};

  const Result<Json> reply = context.github.post(
      args.pull_route() / "comments" / args.first_comment_id / "replies", {{"body", args.body}});
  if (!reply) return issues::failed_after(done, reply.error());
  context.write_recorder.record_creation(undo::resources::comment,
                                         comment_address(args, member(*reply, "id")), *reply);
  if (reaction.is_null()) return api::Reply{.data = shapes::id_and_url(*reply)};
  return api::Reply{.data = {{"comment", shapes::id_and_url(*reply)}, {"reaction", reaction}}};
}

}  // namespace hubward::tools::pulls
