#include "tools/pull_requests/remarking.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::tools::pulls {
namespace {

constexpr std::string_view add_thread = R"(
mutation($input: AddPullRequestReviewThreadInput!) {
  addPullRequestReviewThread(input: $input) {
    thread { id comments(first: 1) { totalCount nodes { body } } }
  }
})";

Json place_of(const ReviewCommentArgs& arguments) {
  Json place = {{"path", arguments.path}, {"subjectType", arguments.subject}};
  if (!arguments.is_on_lines()) return place;
  const std::string side = arguments.side.empty() ? "RIGHT" : arguments.side;
  const std::string start_side = arguments.start_side.empty() ? side : arguments.start_side;
  place.update({{"line", arguments.line}, {"side", side}});
  // GitHub refuses a range of one line.
  if (arguments.start_line != 0 && (arguments.start_line != arguments.line || start_side != side)) {
    place.update({{"startLine", arguments.start_line}, {"startSide", start_side}});
  }
  return place;
}

}  // namespace

Result<policy::Actions> prepare_remark(ReviewCommentArgs& arguments, const api::Context& context) {
  if (trim(arguments.body).empty()) return fail(ErrorKind::usage, "body must not be blank");
  if (arguments.is_on_lines() && arguments.line == 0) {
    return fail(ErrorKind::usage, "line is required for the subjectType LINE");
  }
  arguments.pending_id = TRY(find_pending_review(arguments, context));
  return acts<Effect::review>(arguments, context);
}

Result<api::Reply> remark(const ReviewCommentArgs& arguments, const api::Context& context) {
  Json input = place_of(arguments);
  input.update({{"pullRequestReviewId", arguments.pending_id}, {"body", arguments.body}});
  const Json answer = TRY(context.github.graphql({add_thread, {{"input", input}}}));
  const Json& thread = member(answer, "addPullRequestReviewThread/thread");
  // GitHub reports no error for a position outside the diff.
  if (thread.is_null()) {
    return fail(ErrorKind::refused,
                fmt::format("no comment was added: the diff does not show that position in {}",
                            arguments.path),
                "Check path, line and side against get_diff; a range runs forwards within one "
                "hunk. The subjectType FILE needs no line.");
  }
  context.trail.made(undo::resources::thread, arguments.address({{"node", member(thread, "id")}}),
                     thread);
  api::Reply reply{.data = "pull request review comment successfully added to pending review"};
  if (!arguments.is_on_lines() && arguments.line != 0) {
    reply.notes.emplace_back("The comment is on the whole file, so line was ignored.");
  }
  return reply;
}

api::Bindings<ReviewCommentArgs> remark_parameters() {
  const api::Limits a_side{.choices = {"LEFT", "RIGHT"}};
  return {
      owner(),
      repo(),
      pull_number(),
      api::required("path", &ReviewCommentArgs::path, "", {.form = StringFormat::path}),
      api::required("body", &ReviewCommentArgs::body, "", {.form = StringFormat::prose}),
      api::required("subjectType", &ReviewCommentArgs::subject, "", {.choices = {"FILE", "LINE"}}),
      api::optional("line", &ReviewCommentArgs::line, "In the file; a range's last", a_number),
      api::optional("side", &ReviewCommentArgs::side, "LEFT: old file", a_side),
      api::optional("startLine", &ReviewCommentArgs::start_line, "", a_number),
      api::optional("startSide", &ReviewCommentArgs::start_side, "", a_side)};
}

}  // namespace hubward::tools::pulls
