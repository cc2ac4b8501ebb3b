#include "tools/issues/comments.hpp"

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "tools/api/shared_shapes.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::issues {
namespace {

/// Returns the undo address of `comment` if it is given, or else of the issue.
Json comment_address(const CommentArgs& args, std::optional<std::int64_t> comment) {
  Json address = undo::resources::make_address(args.full_name(), args.issue_number);
  if (comment) address.update({{"on", "issues"}, {"comment", *comment}});
  return address;
}

}  // namespace

std::int64_t number_of_subject(const Json& comment) {
  const std::string_view url =
      string_at(comment, comment.contains("issue_url") ? "issue_url" : "pull_request_url");
  return parse_integer(url.substr(url.rfind('/') + 1)).value_or(0);
}

Result<Json> add_reaction(const github::Route& subject, std::string_view content, Json address,
                          const api::Context& context) {
  const github::Route reactions = subject / "reactions";
  const auto [reaction, is_new] =
      TRY(context.github.create_if_absent(reactions, {{"content", content}}));
  address.update({{"id", member(reaction, "id")}, {"content", content}});
  if (is_new)
    context.write_recorder.record_creation(undo::resources::reaction, std::move(address), reaction);
  // A reaction has no web page, so the result has its API URL.
  const std::int64_t id = integer_at(reaction, "id").value_or(0);
  const github::Url url = TRY((reactions / id).to_url(context.github.host().api));
  return Json{{"id", fmt::to_string(id)}, {"url", url.text()}};
}

Result<policy::Actions> prepare_comment(CommentArgs& args, const api::Context& context) {
  const bool has_body = !trim(args.body).empty();
  const bool has_reaction = !args.reaction.empty();
  if (!has_body && !has_reaction) return fail(ErrorKind::usage, "body or reaction is required");
  if (args.comment_id && has_body) {
    return fail(ErrorKind::usage, "comment_id can be used only with reaction",
                "To answer a comment, leave out comment_id.");
  }
  if (!has_body) args.body.clear();

  auto [fetched, subject] = in_parallel(
      [&] { return context.github.get(args.issue_route()); },
      [&] { return args.comment_id ? context.github.get(args.target_route()) : Result<Json>(); });
  const Json issue = TRY(std::move(fetched));
  const Json comment = TRY(std::move(subject));
  if (args.comment_id && string_at(comment, "issue_url") != string_at(issue, "url")) {
    return fail(ErrorKind::usage, fmt::format("that comment is not on #{}", args.issue_number),
                "issue_read's method get_comments gives the ids.");
  }

  policy::Actions actions;
  if (has_body) actions = actions_on(Effect::comment, args, issue);
  if (has_reaction) {
    std::ranges::move(actions_on(Effect::react, args, issue), std::back_inserter(actions));
  }
  return actions;
}

Result<api::Reply> comment_or_react(const CommentArgs& args, const api::Context& context) {
  // The reaction goes first, since it does no harm to repeat it.
  Json reaction;
  std::vector<std::string> done;
  if (!args.reaction.empty()) {
    reaction = TRY(add_reaction(args.target_route(), args.reaction,
                                comment_address(args, args.comment_id), context));
    done.emplace_back("the reaction was added");
  }
  if (args.body.empty()) return api::Reply{.data = reaction};

  const Result<Json> comment =
      context.github.post(args.issue_route() / "comments", {{"body", args.body}});
  if (!comment) return failed_after(done, comment.error());
  context.write_recorder.record_creation(
      undo::resources::comment, comment_address(args, integer_at(*comment, "id").value_or(0)),
      *comment);
  const Json receipt = shapes::id_and_url(*comment);
  if (reaction.is_null()) return api::Reply{.data = receipt};
  return api::Reply{.data = {{"comment", receipt}, {"reaction", reaction}}};
}

}  // namespace hubward::tools::issues
