#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/pull_requests/reviewing.hpp"

namespace hubward::tools::add_comment_to_pending_review {
namespace {

constexpr std::string_view add_thread = R"(
mutation($input: AddPullRequestReviewThreadInput!) {
  addPullRequestReviewThread(input: $input) { thread { id } }
})";

struct Arguments : pulls::OnPull {
  std::string path;
  std::string body;
  std::string subject;
  std::int64_t line = 0;
  std::string side;
  std::int64_t start_line = 0;
  std::string start_side;
  std::string pending_id;

  [[nodiscard]] bool is_on_lines() const { return subject == "LINE"; }
};

Json place_of(const Arguments& arguments) {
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

Result<policy::Actions> prepare(Arguments& arguments, const gate::Context& context) {
  if (trim(arguments.body).empty()) return fail(Fault::usage, "body must not be blank");
  if (arguments.is_on_lines() && arguments.line == 0) {
    return fail(Fault::usage, "line is required for the subjectType LINE");
  }
  arguments.pending_id = TRY(pulls::find_pending_review(arguments, context));
  return acts<Effect::review>(arguments, context);
}

Result<gate::Reply> run(const Arguments& arguments, const gate::Context& context) {
  Json input = place_of(arguments);
  input.update({{"pullRequestReviewId", arguments.pending_id}, {"body", arguments.body}});
  const Json answer = TRY(context.github.graphql({add_thread, {{"input", input}}}));
  // GitHub reports no error for a place outside the diff.
  if (member(answer, "addPullRequestReviewThread/thread").is_null()) {
    return fail(Fault::refused,
                fmt::format("no comment was added, since the diff does not show that place in {}",
                            arguments.path),
                "Check path, line and side against get_diff; a range runs forwards within one "
                "hunk. The subjectType FILE needs no line.");
  }
  gate::Reply reply{.data = "pull request review comment successfully added to pending review"};
  if (!arguments.is_on_lines() && arguments.line != 0) {
    reply.notes.emplace_back("The comment is on the whole file, so line was ignored.");
  }
  return reply;
}

}  // namespace

gate::Tool tool() {
  const gate::Limits a_side{.choices = {"LEFT", "RIGHT"}};
  return gate::declare(
      {.name = "add_comment_to_pending_review",
       .title = "Comment in a pending review",
       .description = "Comment on a file or on lines in the diff, in your pending review "
                      "(pull_request_review_write).",
       .toolset = "pull_requests",
       .nature = gate::Nature::adds,
       .scopes = {"repo"}},
      {owner(), repo(), pulls::pull_number(),
       gate::required("path", &Arguments::path, "", {.form = Form::path}),
       gate::required("body", &Arguments::body, "", {.form = Form::prose}),
       gate::required("subjectType", &Arguments::subject, "", {.choices = {"FILE", "LINE"}}),
       gate::optional("line", &Arguments::line, "In the file; a range's last", a_number),
       gate::optional("side", &Arguments::side, "LEFT: old file", a_side),
       gate::optional("startLine", &Arguments::start_line, "", a_number),
       gate::optional("startSide", &Arguments::start_side, "", a_side)},
      prepare, run);
}

}  // namespace hubward::tools::add_comment_to_pending_review
