#include "tools/pull_requests/review_comments.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::tools::pulls {
namespace {

struct ReviewCommentArgs : PullArgs {
  std::string path;
  std::string body;
  std::string subject_type;
  std::int64_t line = 0;
  std::string side;
  std::int64_t start_line = 0;
  std::string start_side;
  std::string pending_id;

  [[nodiscard]] bool is_on_lines() const { return subject_type == "LINE"; }
};

constexpr std::string_view add_thread_mutation = R"(
mutation($input: AddPullRequestReviewThreadInput!) {
  addPullRequestReviewThread(input: $input) {
    thread { id comments(first: 1) { totalCount nodes { body } } }
  }
})";

Json position_of(const ReviewCommentArgs& args) {
  Json position = {{"path", args.path}, {"subjectType", args.subject_type}};
  if (!args.is_on_lines()) return position;
  const std::string side = args.side.empty() ? "RIGHT" : args.side;
  const std::string start_side = args.start_side.empty() ? side : args.start_side;
  position.update({{"line", args.line}, {"side", side}});
  // GitHub refuses a range of one line.
  if (args.start_line != 0 && (args.start_line != args.line || start_side != side)) {
    position.update({{"startLine", args.start_line}, {"startSide", start_side}});
  }
  return position;
}

Result<policy::Actions> prepare_review_comment(ReviewCommentArgs& args,
                                               const api::Context& context) {
  if (trim(args.body).empty()) return fail(ErrorKind::usage, "body must not be blank");
  if (args.is_on_lines() && args.line == 0) {
    return fail(ErrorKind::usage, "line is required for the subjectType LINE");
  }
  args.pending_id = TRY(find_pending_review(args, context));
  return repo_action<Effect::review>(args, context);
}

Result<api::Reply> add_review_comment(const ReviewCommentArgs& args, const api::Context& context) {
  Json input = position_of(args);
  input.update({{"pullRequestReviewId", args.pending_id}, {"body", args.body}});
  const Json response = TRY(context.github.graphql({add_thread_mutation, {{"input", input}}}));
  const Json& thread = member(response, "addPullRequestReviewThread/thread");
  // GitHub reports no error for a position outside the diff.
  if (thread.is_null()) {
    return fail(
        ErrorKind::refused,
        fmt::format("no comment was added: the diff does not show that position in {}", args.path),
        "Check path, line and side against get_diff; a range runs forwards within one "
        "hunk. The subjectType FILE needs no line.");
  }
  context.write_recorder.record_creation(undo::resources::thread,
                                         args.address({{"node", member(thread, "id")}}), thread);
  api::Reply reply{.data = "pull request review comment successfully added to pending review"};
  if (!args.is_on_lines() && args.line != 0) {
    reply.notes.emplace_back("The comment is on the whole file, so line was ignored.");
  }
  return reply;
}

}  // namespace

api::Tool review_comment_tool(api::ToolInfo info) {
  const api::Limits a_side{.choices = {"LEFT", "RIGHT"}};
  return api::declare(
      std::move(info),
      {owner(), repo(), pull_number(),
       api::required("path", &ReviewCommentArgs::path, "", {.format = StringFormat::path}),
       api::required("body", &ReviewCommentArgs::body, "", {.format = StringFormat::prose}),
       api::required("subjectType", &ReviewCommentArgs::subject_type, "",
                     {.choices = {"FILE", "LINE"}}),
       api::optional("line", &ReviewCommentArgs::line, "In the file; a range's last", positive_int),
       api::optional("side", &ReviewCommentArgs::side, "LEFT: old file", a_side),
       api::optional("startLine", &ReviewCommentArgs::start_line, "", positive_int),
       api::optional("startSide", &ReviewCommentArgs::start_side, "", a_side)},
      prepare_review_comment, add_review_comment, inverses::comment);
}

}  // namespace hubward::tools::pulls
