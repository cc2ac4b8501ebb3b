#include "tools/issues/commenting.hpp"

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "tools/api/shared_shapes.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::issues {
namespace {

/// Returns the undo address of `comment` if it is given, or else of the issue.
Json comment_address(const CommentArgs& arguments, std::optional<std::int64_t> comment) {
  Json address = undo::resources::at(arguments.full_name(), arguments.issue_number);
  if (comment) address.update({{"on", "issues"}, {"comment", *comment}});
  return address;
}

Result<Json> react(const CommentArgs& arguments, const api::Context& context) {
  const github::Route route = arguments.subject() / "reactions";
  const Json reaction = TRY(add_reaction(
      route, arguments.reaction, comment_address(arguments, arguments.comment_id), context));
  // A reaction has no web page, so the result has its API URL.
  const std::int64_t id = integer_at(reaction, "id").value_or(0);
  const github::Url url = TRY((route / id).below(context.github.host().api));
  return Json{{"id", fmt::to_string(id)}, {"url", url.text()}};
}

}  // namespace

Result<Json> add_reaction(const github::Route& reactions, std::string_view content, Json address,
                          const api::Context& context) {
  auto [reaction, is_new] = TRY(context.github.ensure(reactions, {{"content", content}}));
  address.update({{"id", member(reaction, "id")}, {"content", content}});
  if (is_new) context.trail.made(undo::resources::reaction, std::move(address), reaction);
  return std::move(reaction);
}

Result<policy::Actions> prepare_comment(CommentArgs& arguments, const api::Context& context) {
  const bool comments = !trim(arguments.body).empty();
  const bool reacts = !arguments.reaction.empty();
  if (!comments && !reacts) return fail(ErrorKind::usage, "body or reaction is required");
  if (arguments.comment_id && comments) {
    return fail(ErrorKind::usage, "comment_id can be used only with reaction",
                "To answer a comment, leave out comment_id.");
  }
  if (!comments) arguments.body.clear();

  auto [fetched, subject] = in_parallel(
      [&] { return context.github.get(arguments.issue_route()); },
      [&] {
        return arguments.comment_id ? context.github.get(arguments.subject()) : Result<Json>();
      });
  const Json issue = TRY(std::move(fetched));
  const Json comment = TRY(std::move(subject));
  if (arguments.comment_id && string_at(comment, "issue_url") != string_at(issue, "url")) {
    return fail(ErrorKind::usage, fmt::format("that comment is not on #{}", arguments.issue_number),
                "issue_read's method get_comments gives the ids.");
  }

  policy::Actions actions;
  if (comments) actions = on_issue(Effect::comment, arguments, issue);
  if (reacts) {
    std::ranges::move(on_issue(Effect::react, arguments, issue), std::back_inserter(actions));
  }
  return actions;
}

Result<api::Reply> comment_or_react(const CommentArgs& arguments, const api::Context& context) {
  // The reaction goes first, since it does no harm to repeat it.
  Json reaction;
  std::vector<std::string> done;
  if (!arguments.reaction.empty()) {
    reaction = TRY(react(arguments, context));
    done.emplace_back("the reaction was added");
  }
  if (arguments.body.empty()) return api::Reply{.data = reaction};

  const Result<Json> comment =
      context.github.post(arguments.issue_route() / "comments", {{"body", arguments.body}});
  if (!comment) return after(done, comment.error());
  context.trail.made(undo::resources::comment,
                     comment_address(arguments, integer_at(*comment, "id").value_or(0)), *comment);
  const Json receipt = shapes::receipt(*comment);
  if (reaction.is_null()) return api::Reply{.data = receipt};
  return api::Reply{.data = {{"comment", receipt}, {"reaction", reaction}}};
}

}  // namespace hubward::tools::issues
